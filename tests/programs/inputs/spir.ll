; A SPIR 1.2 module that triples each element.
target triple = "spir64-unknown-unknown"

define spir_kernel void @triple(ptr addrspace(1) %data) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %slot = getelementptr i32, ptr addrspace(1) %data, i64 %id
  %value = load i32, ptr addrspace(1) %slot
  %tripled = mul i32 %value, 3
  store i32 %tripled, ptr addrspace(1) %slot
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

!opencl.kernels = !{!0}
!0 = !{ptr @triple, !1}
!1 = !{!"kernel_arg_type", !"int*"}
