// The queries for what queues and shared memory can do.
#include "src/features.h"
#include "src/platform/platform.h"

namespace weft {

void describeServices(cl_device_info name, Reply reply) {
  constexpr cl_command_queue_properties queueFlags = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
  constexpr cl_device_device_enqueue_capabilities enqueuing =
      CL_DEVICE_QUEUE_SUPPORTED | CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT;
  const bool kernelsEnqueue = offers("__opencl_c_device_enqueue");
  // clang-format off
  switch (name) {
    case CL_DEVICE_EXECUTION_CAPABILITIES:      return reply.put<cl_device_exec_capabilities>(CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL);
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:    return reply.put<cl_command_queue_properties>(queueFlags);
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:  return reply.put<cl_command_queue_properties>(kernelsEnqueue ? queueFlags : 0);
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: return reply.put<cl_device_device_enqueue_capabilities>(kernelsEnqueue ? enqueuing : 0);
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return reply.put<cl_bool>(CL_TRUE);

    case CL_DEVICE_HOST_UNIFIED_MEMORY:         return reply.put<cl_bool>(CL_TRUE);
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT:    return reply.put<cl_bool>(CL_FALSE);
    case CL_DEVICE_SVM_CAPABILITIES:            return reply.put<cl_device_svm_capabilities>(0);
    default:                                    failUnknownQuery();
  }
  // clang-format on
}

}  // namespace weft
