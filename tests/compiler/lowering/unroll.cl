// RUN: %weftc %s --kernel=dissolves %avx2 --print-after=simplify | FileCheck %s --check-prefix=ARRAY --implicit-check-not=alloca
// ARRAY: ret void
kernel void dissolves(global int* p) {
  int a[24];
  for (int i = 0; i < 24; ++i) a[i] = p[i] * i;
  for (int i = 0; i < 24; ++i) p[i] = a[23 - i];
}

// RUN: %weftc %s --kernel=synchronizes %avx2 --print-after=simplify | FileCheck %s --check-prefix=BARRIER
// BARRIER: call void @__weft_barrier
// BARRIER-NOT: call void @__weft_barrier
kernel void synchronizes(global int* p) {
  for (int i = 0; i < 4; ++i) {
    p[get_global_id(0)] += p[i];
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
