// RUN: %weftc %s --kernel=same_index %avx2 --local-size=8,1,1 --report | FileCheck %s --check-prefix=SAME --implicit-check-not='line {{[0-9?]+}}:'
// SAME: 8 lanes
kernel void same_index(global int* p, int n) {
  int a[100];
  for (int i = 0; i < n; ++i) a[i] = p[get_global_id(0) + 8 * i];
  p[get_global_id(0)] = a[n / 2];
}

// RUN: %weftc %s --kernel=own_index %avx2 --local-size=8,1,1 --report | FileCheck %s --check-prefix=OWN
// OWN: line [[@LINE+4]]: gather
kernel void own_index(global int* p, int n) {
  int a[100];
  for (int i = 0; i < n; ++i) a[i] = p[get_global_id(0) + 8 * i];
  p[get_global_id(0)] = a[p[get_global_id(0)]];
}
