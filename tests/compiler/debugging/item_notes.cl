// RUN: %weftc %s %avx2 --local-size=64 --width=8 -g --verify --print-after=store-notes | grep -v DIFile | FileCheck %s
// CHECK: store volatile i64 {{.*}} @weft.item_note
// CHECK: store <8 x float>

// The lines that a tool asks for change no instruction.
// RUN: %weftc %s %avx2 --local-size=64 | grep -E '^\s+[a-z]' > %t.plain
// RUN: %weftc %s %avx2 --local-size=64 -weft-source-lines | grep -E '^\s+[a-z]' | diff - %t.plain

kernel void k(global float* out, float x) { out[get_global_id(0)] = sin(x + get_local_id(0)); }
