// DEFINE: %{weftc} = %weftc %s -cl-std=CL3.0 --local-size=64 --width=16 --facts=small-ids,zero-offset,small-buffers,disjoint-buffers

// No sign is spread or packed in the loop.
// RUN: %{weftc} --kernel=halve --cpu=neoverse-n1 | FileCheck %s --implicit-check-not=cmlt --implicit-check-not=uzp1
// CHECK: fcmgt
// CHECK: umaxp
// RUN: %{weftc} --kernel=halve --cpu=x86-64-v3 --print-after=whole-masks | FileCheck %s --check-prefix=X86
// X86: bitcast <16 x i1> %{{.*}} to i16
kernel void halve(global float* p) {
  float x = p[get_global_id(0)];
  while (x > 1) x *= 0.5f;
  p[get_global_id(0)] = x;
}

// A store needs no mask if all lanes are active.
// RUN: %{weftc} --kernel=some --cpu=neoverse-n1 --print-after=whole-masks | FileCheck %s --check-prefix=ALL
// ALL: and <4 x i32>
// ALL-NEXT: call <4 x i32> @llvm.aarch64.neon.uminp
kernel void some(global uint* out, global const uint* in) {
  uint x = in[get_global_id(0)];
  if (x < 37) out[get_global_id(0)] = in[x];
}

// The lanes that store are counted off the bits of the loop's mask.
// RUN: %{weftc} --kernel=walk --cpu=neoverse-n1 --print-after=whole-masks | FileCheck %s --check-prefix=BALLOT
// BALLOT: and <16 x i32> %{{.*}}, <i32 1, i32 2, i32 4, i32 8, i32 16,
// BALLOT: call i32 @llvm.vector.reduce.add.v4i32
kernel void walk(global int* marks, global const int* next) {
  for (int at = next[get_global_id(0)]; at >= 0; at = next[at]) marks[at] = 1;
}
