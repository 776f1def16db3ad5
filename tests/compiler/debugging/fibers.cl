// RUN: %weftc %s -cl-std=CL3.0 -g -cl-opt-disable --verify --print-after=declare-variables | grep -v DIFile | FileCheck %s --check-prefix=DECLARED --implicit-check-not=DW_OP_xderef
// RUN: %weftc %s -cl-std=CL3.0 -g -cl-opt-disable --verify --print-after=meetings | grep -v DIFile | FileCheck %s
// RUN: %weftc %s -cl-std=CL3.0 -g -cl-opt-disable --verify --print-after=fiber-entry | grep -v DIFile | FileCheck %s --check-prefix=ENTRY --implicit-check-not="call {{.*}}@__weft_local_id"
// RUN: %weftc %s -cl-std=CL3.0 -weft-source-lines -cl-opt-disable --print-after=widen | grep -v DIFile | FileCheck %s --check-prefix=TOOL

// DECLARED-DAG: !DILocalVariable(name: "__global_id"
// DECLARED-DAG: !DILocalVariable(name: "tile"
// ENTRY: define i32 @weft_kernel(
// TOOL: define {{.*}} @weft.groups(

int total(int x) { return sub_group_reduce_add(x); }

kernel void k(global int* out, int n) {
  local int tile[64];
  int sum = 0;
  // The header's place comes after that of the call in the loop.
  // CHECK-LABEL: define {{.*}} @__clang_ocl_kern_imp_k(
  // CHECK: call i32 @__weft_host_meet(i64 1,
  // CHECK: call {{.*}} @total(
  for (int i = 0; i < n; ++i) sum += total(i);
  // CHECK-NOT: @__weft_host_meet
  for (int i = 0; i < n; ++i) tile[get_local_id(0)] += sum;
  // CHECK: call void @__weft_host_barrier(i64 2)
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[0];
}
