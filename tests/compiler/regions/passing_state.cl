// The region after a loop's last barrier only decides whether to go round again. The sum passes through it, also when
// it leaves the loop, so there is nothing to do for each work-item.
// RUN: %weftc %s --local-size=64 --report | FileCheck %s
// CHECK: region 3: runs once for the group
kernel void k(global float* p, local float* tile) {
  float sum = 0;
  for (int base = 0; base < 640; base += 64) {
    tile[get_local_id(0)] = p[base + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += tile[63 - get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[get_global_id(0)] = sum;
}
