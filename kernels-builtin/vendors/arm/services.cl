// cl_arm_core_id and cl_arm_controlled_kernel_termination. The driver's side is runtime/services/vendor_services.cpp.
#include "kernels-builtin/builtin.h"

uint __weft_host_core_id(const __global struct Launch* launch);
void __weft_host_terminate(const __global struct Launch* launch, int isFailure);

BUILTIN uint arm_get_core_id(void) { return __weft_host_core_id(__weft_launch()); }

typedef enum { ARM_TERMINATION_SUCCESS, ARM_TERMINATION_FAILURE } arm_termination_reason;

/// The call does not return, so the fence completes the stores that the rest of the kernel would have.
BUILTIN void arm_terminate_kernel(arm_termination_reason reason) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __weft_host_terminate(__weft_launch(), reason != ARM_TERMINATION_SUCCESS);
}
