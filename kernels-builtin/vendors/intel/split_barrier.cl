// cl_intel_split_work_group_barrier. Whoever arrives must also wait, so the wait can be the whole barrier.
#include "kernels-builtin/builtin.h"

BUILTIN void intel_work_group_barrier_arrive(cl_mem_fence_flags flags) {}
BUILTIN void intel_work_group_barrier_wait(cl_mem_fence_flags flags) { work_group_barrier(flags); }

BUILTIN void intel_work_group_barrier_arrive(cl_mem_fence_flags flags, memory_scope scope) {
  if (scope != memory_scope_work_group) atomic_work_item_fence(flags, memory_order_release, scope);
}
BUILTIN void intel_work_group_barrier_wait(cl_mem_fence_flags flags, memory_scope scope) {
  work_group_barrier(flags, scope);
}
