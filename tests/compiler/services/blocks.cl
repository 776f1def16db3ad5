// RUN: %weftc %s -cl-std=CL3.0 --print-after=services --kernel=k | FileCheck %s

// CHECK: @block.name = {{.*}} c"__k_block_invoke{{.*}}_kernel\00"
kernel void k(global int* out) {
  // A block that is called keeps its call, and its literal loses the function's address.
  // CHECK: store ptr addrspace(4) {{.*}}null
  // CHECK: call spir_func i32 @__k_block_invoke(
  int (^twice)(int) = ^(int x) { return 2 * x + *out; };
  *out = twice(1);

  // CHECK: call spir_func i32 @__enqueue_kernel_basic({{.*}}@block.name
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ *out = 0; });
}
