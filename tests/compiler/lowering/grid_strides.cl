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

// As an optimizing producer leaves it: the copy goes before the guard, and the factor is loaded on either path.
// RUN: %weftc %s --kernel=rotated %avx2 --local-size=256,1,1 --print-after=breadth-first | FileCheck %s --check-prefix=LONG
kernel void rotated(global float* p, global float* factors, int n) {
  int i = get_global_id(0);
  if (i < n) {
    float factor = factors[0];
    do p[i] *= factor;
    while ((i += get_global_size(0)) < n);
  }
}

// RUN: %weftc %s --kernel=rotated_own_bound %avx2 --local-size=256,1,1 --print-after=breadth-first | FileCheck %s --check-prefix=OWN --implicit-check-not=weft.grid_stride
kernel void rotated_own_bound(global float* p, global int* ends) {
  int i = get_global_id(0), n = ends[i];
  do p[i] += 1;
  while ((i += get_global_size(0)) < n);
}
