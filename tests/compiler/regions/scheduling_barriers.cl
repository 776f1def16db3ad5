// Both the entry and the barrier lead to the last store, which is compiled once.
// RUN: %weftc %s --kernel=together %avx2 --local-size=64,1,1 --print-after=cut | FileCheck %s --check-prefix=ONCE
// ONCE: store i32 4242
// ONCE-NOT: store i32 4242
kernel void together(global int* p, int pause) {
  if (pause) {
    p[get_global_id(0) + 64] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
  p[get_global_id(0)] = 4242;
}

// RUN: %weftc %s --kernel=apart %avx2 --local-size=64,1,1 --print-after=scheduling-barriers | FileCheck %s --check-prefix=APART
// APART: call void @__weft_barrier
// APART-NOT: call void @__weft_barrier
kernel void apart(global int* p, int common) {
  int l = get_local_id(0);
  for (int i = 0; i < common + l; ++i) {
    p[l] += p[64 + i];
    if (i < common) barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
