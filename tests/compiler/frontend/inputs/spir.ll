; A module with the conventions of SPIR 1.2.
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %image, i32 %sampler, ptr addrspace(1) %from, ptr addrspace(3) %to) {
  %texel = call spir_func <4 x i32> @_Z11read_imagei16ocl_image2darray11ocl_samplerDv4_i(ptr addrspace(1) %image, i32 %sampler, <4 x i32> zeroinitializer)
  call spir_func void @_Z12write_imagei16ocl_image2darrayDv4_iS_(ptr addrspace(1) %image, <4 x i32> zeroinitializer, <4 x i32> %texel)
  %event = call spir_func ptr @_Z21async_work_group_copyPU3AS3iPKU3AS1im9ocl_event(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 1, ptr null)
  %count = load i32, ptr addrspace(1) %from
  %bit = shl i32 1, %count
  store i32 %bit, ptr addrspace(3) %to
  ret void
}

declare spir_func <4 x i32> @_Z11read_imagei16ocl_image2darray11ocl_samplerDv4_i(ptr addrspace(1), i32, <4 x i32>)
declare spir_func void @_Z12write_imagei16ocl_image2darrayDv4_iS_(ptr addrspace(1), <4 x i32>, <4 x i32>)
declare spir_func ptr @_Z21async_work_group_copyPU3AS3iPKU3AS1im9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)

!opencl.kernels = !{!0}
!0 = !{ptr @k, !1, !2}
!1 = !{!"kernel_arg_type", !"image2d_array_t", !"sampler_t", !"int*", !"int*"}
!2 = !{!"reqd_work_group_size", i32 4, i32 1, i32 1}
