// A fence within the group costs no instruction, but the compiler must not move accesses across it.
// RUN: %weftc %s -cl-std=CL3.0 --print-after=simplify | FileCheck %s

// CHECK: store i32 1
// CHECK-NEXT: fence syncscope("singlethread") seq_cst
// CHECK-NEXT: store i32 2
// CHECK: {{fence seq_cst$}}
kernel void k(global int* p) {
  *p = 1;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  *p = 2;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
}
