// weftc runs on any x86-64 with SSE3, and makes code for the one that it finds itself on.
// REQUIRES: qemu-x86_64
// RUN: qemu-x86_64 -cpu qemu64,-lahf-lm %weftc %s | FileCheck %s --check-prefix=SSE3 --implicit-check-not=ymm
// RUN: qemu-x86_64 -cpu Haswell,check=off %weftc %s | FileCheck %s --check-prefix=AVX2 --implicit-check-not=zmm
// SSE3: floorf
// AVX2: vroundps {{.*}}ymm
kernel void k(global float* p) { p[get_global_id(0)] = floor(p[get_global_id(0)]); }
