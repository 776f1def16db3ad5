// Barriers and fences. A work-group runs on one thread, so only scopes wider than the group involve the hardware.
#include "kernels-builtin/builtin.h"

HELPER void fenceBetweenGroups(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  bool leavesGroup = scope == memory_scope_device || scope == memory_scope_all_svm_devices;
  if (!leavesGroup || flags == CLK_LOCAL_MEM_FENCE) return;
  if (order == memory_order_seq_cst)
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
  else
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

/// Work-items that run in lock step see each other's accesses in the order of the code, so that must be kept too.
HELPER void fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  if (order == memory_order_relaxed || scope == memory_scope_work_item) return;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  fenceBetweenGroups(flags, order, scope);
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  fence(flags, order, scope);
}

// These promise order only within the group, but OpenCL 1 programs publish results to other groups with them.
BUILTIN void mem_fence(cl_mem_fence_flags flags) { fence(flags, memory_order_acq_rel, memory_scope_device); }
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { fence(flags, memory_order_acquire, memory_scope_device); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { fence(flags, memory_order_release, memory_scope_device); }

BUILTIN void barrier(cl_mem_fence_flags flags) { __weft_barrier(); }
BUILTIN void work_group_barrier(cl_mem_fence_flags flags) { __weft_barrier(); }
BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  fenceBetweenGroups(flags, memory_order_release, scope);
  __weft_barrier();
  fenceBetweenGroups(flags, memory_order_acquire, scope);
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) { __weft_sub_group_barrier(); }
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  fenceBetweenGroups(flags, memory_order_release, scope);
  __weft_sub_group_barrier();
  fenceBetweenGroups(flags, memory_order_acquire, scope);
}
