// RUN: %weftc %s --print-after=frontend --compile-only --verify -cl-std=CL2.0 \
// RUN:   | FileCheck %s --implicit-check-not='target("'

// CHECK: define {{.*}} @k(ptr addrspace(1) %image, ptr addrspace(1) %sampler, ptr addrspace(1) %queue,
kernel void k(image2d_t image, sampler_t sampler, queue_t queue, global float4* out, local float4* tile) {
  // CHECK: alloca [2 x ptr addrspace(1)]
  event_t copies[2] = {0, 0};
  copies[1] = async_work_group_copy(tile, out, 4, copies[0]);
  wait_group_events(2, copies);

  clk_event_t event = CLK_NULL_EVENT;
  reserve_id_t reservation = CLK_NULL_RESERVE_ID;
  // CHECK: icmp eq ptr addrspace(1) %{{.*}}, null
  if (queue == CLK_NULL_QUEUE || queue == NULL || event != CLK_NULL_EVENT || is_valid_reserve_id(reservation)) return;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{
    if (queue != 0) *out = 0;
  });
  *out = read_imagef(image, sampler, (int2)0);
}
