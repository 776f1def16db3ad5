// The specification's names, which Clang's header lacks.
// RUN: %weftc %s -cl-std=CL3.0 --print-after=frontend | FileCheck %s
// CHECK: i32 4321, i32 4329, i32 4330
constant int types[] = {CLK_UNORM_INT10X6_EXT, CLK_UNORM_INT12X4_EXT, CLK_UNORM_INT14X2_EXT};
kernel void pick(global int* p) { *p = types[*p]; }
