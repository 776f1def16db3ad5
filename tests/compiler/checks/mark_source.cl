// RUN: %weftc %s -g --check=all --print-after=mark-source | FileCheck %s
// RUN: %weftc %s -g --print-after=mark-source | FileCheck %s --check-prefix=OFF
// OFF-NOT: {{^}}declare {{.*}} @weft.mark

// CHECK-LABEL: define {{.*}} @__clang_ocl_kern_imp_k(
// CHECK-DAG: call ptr addrspace(3) @weft.mark.object(ptr addrspace(3) @k.tile, i64 0, i64 64, i64 4)
// CHECK-DAG: call void @weft.mark.variable(ptr %values)
// CHECK-DAG: call i32 @weft.mark.unwritten()
// CHECK: call void @weft.mark.arrive()
// CHECK-NEXT: call {{.*}} @_Z7barrierj(
// CHECK-NEXT: call void @weft.mark.leave(i32 1)
// The store of one component no longer loads the others.
// CHECK-NOT: load <4 x i32>
// CHECK: store i32 {{.*}} ptr addrspace(1)
kernel void k(global int4* out, int n) {
  local int tile[16];
  int values[2], unset;
  tile[n] = values[n];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[n].y = unset;
}
