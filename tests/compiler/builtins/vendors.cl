// Other vendors' builtins are straight vector code.
// DEFINE: %{compile} = %weftc %s --cpu=haswell --local-size=64,1,1 --print-after=widen \
// DEFINE:   --facts=small-ids,zero-offset,small-buffers,disjoint-buffers \
// DEFINE:   --features=cl_khr_fp16,cl_khr_fp64,cl_amd_media_ops,cl_amd_media_ops2,cl_arm_integer_dot_product_int8
// RUN: %{compile} -DCALL='amd_sad(x, y, amd_bfe(x, y, y))' | FileCheck %s
// RUN: %{compile} -DCALL='arm_dot(as_uchar4(x), as_uchar4(y))' | FileCheck %s
// RUN: %{compile} -DCALL='img_swap_x(img_bit_interleave(x, popcnt(y)))' | FileCheck %s
// RUN: %{compile} -DCALL='intel_convert_bfloat16_as_ushort(as_float(x))' | FileCheck %s

// CHECK-NOT: call {{.*}}@_Z
// CHECK: store <{{[0-9]+}} x i32>
// CHECK-NOT: call {{.*}}@_Z
kernel void k(global uint* a, global const uint* b) {
  uint x = a[get_global_id(0)], y = b[get_global_id(0)];
  a[get_global_id(0)] = CALL;
}
