// RUN: %weftc %s --kernel=recomputed %avx2 --local-size=64,1,1 --print-after=cut | FileCheck %s --check-prefix=IDS --implicit-check-not=@weft.state --implicit-check-not=@weft.shared
// IDS: define void @weft.region.1
kernel void recomputed(global int* p) {
  int i = 3 * get_global_id(0) + 1;
  p[i] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[i] += p[i + 1];
}

// A load is never repeated after a barrier: another work-item may have stored there.
// RUN: %weftc %s --kernel=kept %avx2 --local-size=64,1,1 --print-after=cut | FileCheck %s --check-prefix=KEPT
// KEPT-LABEL: define void @weft.region.1
// KEPT-DAG: @weft.state
// KEPT-DAG: @weft.snapshot
// KEPT-NOT: load i32, ptr addrspace(3)
kernel void kept(global int* p, local int* t) {
  int own = t[get_local_id(0)], common = t[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_global_id(0)] = own * common;
}

// RUN: %weftc %s --kernel=departs %avx2 --local-size=64,1,1 --print-after=cut | FileCheck %s --check-prefix=GONE
// GONE-LABEL: define void @weft.region.1
// GONE: @weft.gone
kernel void departs(global int* p, int n) {
  if (get_global_id(0) >= n) return;
  p[get_global_id(0)] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[get_global_id(0)] += p[0];
}

// The iteration that a barrier interrupts is peeled only for the sake of sub-group operations.
// RUN: %weftc %s --kernel=resumes %avx2 --local-size=64,1,1 --print-after=cut -cl-std=CL3.0 -DSTEP=sub_group_reduce_add | FileCheck %s --check-prefixes=ONCE,PEELED
// RUN: %weftc %s --kernel=resumes %avx2 --local-size=64,1,1 --print-after=cut -DSTEP= | FileCheck %s --check-prefix=ONCE
// ONCE-LABEL: define void @weft.region.1
// ONCE: mul {{.*}}, 12345
// PEELED: mul {{.*}}, 12345
// ONCE-NOT: 12345
#ifdef STEP
kernel void resumes(global uint* p) {
  uint x = p[get_global_id(0)];
  for (uint round = 0; round < x; ++round) {
    if (round == 1) barrier(CLK_GLOBAL_MEM_FENCE);
    p[get_global_id(0)] ^= STEP(p[round] * 12345);
  }
}
#endif
