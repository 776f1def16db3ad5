// RUN: %weftc %s --kernel=tiled --local-size=16,16 --print-after=prefetch-tiles | FileCheck %s
// RUN: %weftc %s --kernel=tiled --local-size=16,16 --cpu=x86-64-v4 | FileCheck %s --check-prefix=CODE
// RUN: %weftc %s --kernel=tiled --local-size=16 --print-after=prefetch-tiles | FileCheck %s --check-prefix=NONE
// RUN: %weftc %s --kernel=indirect --local-size=16,16 --print-after=prefetch-tiles | FileCheck %s --check-prefix=NONE

// CHECK: call void @{{.*}}barrier
// CHECK: call void @llvm.prefetch
// CHECK: load float, ptr addrspace(3)
// CODE: prefetcht1
// NONE-NOT: call void @llvm.prefetch

#define SUM_OF_TILES(row)                               \
  local float tile[16][16];                             \
  const int x = get_local_id(0), y = get_local_id(1);   \
  float sum = 0;                                        \
  for (int base = 0; base < n; base += 16) {            \
    tile[y][x] = in[(row) * n + (int)get_global_id(0)]; \
    barrier(CLK_LOCAL_MEM_FENCE);                       \
    for (int k = 0; k < 16; ++k) sum += tile[k][x];     \
    barrier(CLK_LOCAL_MEM_FENCE);                       \
  }                                                     \
  out[get_global_id(1) * n + get_global_id(0)] = sum;

kernel void tiled(global const float* in, global float* out, int n) { SUM_OF_TILES(base + y) }

// The next tile's address would take a load that the program might not make.
kernel void indirect(global const float* in, global float* out, int n, global const int* rows) {
  SUM_OF_TILES(rows[base + y])
}

// A short row runs depth-first, with one stride that the processor follows by itself.
// RUN: %weftc %s --kernel=grid_stride %avx2 --local-size=256 --print-after=prefetch-tiles | FileCheck %s --check-prefix=STEP
// RUN: %weftc %s --kernel=grid_stride %avx2 --local-size=32 --print-after=prefetch-tiles | FileCheck %s --check-prefix=NONE
// STEP: call void @llvm.prefetch
kernel void grid_stride(global const float* in, global float* out, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = 2 * in[i];
}

// RUN: %weftc %s --kernel=group_stride %avx2 --local-size=256 --print-after=prefetch-tiles | FileCheck %s --check-prefix=NONE
kernel void group_stride(global const float* in, global float* out, int n) {
  const int row = get_group_id(0) * n;
  for (int i = get_local_id(0); i < n; i += get_local_size(0)) out[row + i] = 2 * in[row + i];
}
