// RUN: %weftc %s --kernel=walk %avx2 --local-size=256,1,1 --print-after=breadth-first | FileCheck %s --check-prefix=LONG
// LONG: call void @__weft_barrier
// RUN: %weftc %s --kernel=walk %avx2 --local-size=32,1,1 --print-after=breadth-first | FileCheck %s --check-prefix=SHORT --implicit-check-not=__weft_barrier
// SHORT: weft.grid_stride
kernel void walk(global float* p, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) p[i] += 1;
}

// RUN: %weftc %s --kernel=own_bound %avx2 --local-size=256,1,1 --print-after=breadth-first | FileCheck %s --check-prefix=OWN --implicit-check-not=weft.grid_stride
// OWN: ret void
kernel void own_bound(global float* p, global int* ends) {
  int n = ends[get_global_id(0)];
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) p[i] += 1;
}

// A barrier would stop a work-item that holds the lock.
// RUN: %weftc %s --kernel=locked %avx2 --local-size=256,1,1 --print-after=breadth-first | FileCheck %s --check-prefix=LOCKED --implicit-check-not=__weft_barrier
// LOCKED: weft.grid_stride
kernel void locked(global float* p, global int* lock, int n) {
  while (atomic_cmpxchg(lock, 0, 1) != 0) {}
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) p[i] += 1;
  atomic_xchg(lock, 0);
}
