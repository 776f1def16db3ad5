// The queries for what queues and shared memory can do.
#include "src/features/features.h"
#include "src/platform/platform.h"
#include "src/shared_memory/allocation.h"

namespace weft {

void describeServices(cl_device_info name, Reply reply) {
  constexpr cl_command_queue_properties queueFlags = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
  constexpr cl_device_device_enqueue_capabilities enqueuing =
      CL_DEVICE_QUEUE_SUPPORTED | CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT;
  constexpr cl_device_svm_capabilities everySvmLevel = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER |
                                                       CL_DEVICE_SVM_FINE_GRAIN_BUFFER |
                                                       CL_DEVICE_SVM_FINE_GRAIN_SYSTEM | CL_DEVICE_SVM_ATOMICS;
  constexpr cl_bitfield everyUsmAccess =
      CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL | CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL |
      CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL | CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;
  constexpr cl_device_info firstTerminateCapability = 0x200F;  // In the headers of OpenCL 1.2; clinfo asks for both.
  const bool kernelsEnqueue = offers("__opencl_c_device_enqueue");
  // clang-format off
  switch (name) {
    case CL_DEVICE_EXECUTION_CAPABILITIES:      return reply.put<cl_device_exec_capabilities>(CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL);
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:    return reply.put<cl_command_queue_properties>(queueFlags | CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL);
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:  return reply.put<cl_command_queue_properties>(kernelsEnqueue ? queueFlags : 0);
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: return reply.put<cl_device_device_enqueue_capabilities>(kernelsEnqueue ? enqueuing : 0);
    case firstTerminateCapability:
    case CL_DEVICE_TERMINATE_CAPABILITY_KHR:    return reply.put<cl_bitfield>(CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR);
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return reply.put<cl_bool>(CL_TRUE);

    case CL_DEVICE_HOST_UNIFIED_MEMORY:         return reply.put<cl_bool>(CL_TRUE);
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT:    return reply.put<cl_bool>(CL_FALSE);
    case CL_DEVICE_SVM_CAPABILITIES:            return reply.put<cl_device_svm_capabilities>(everySvmLevel);
    case CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR:   return reply.putAll<cl_svm_capabilities_khr>(svmTypes);
    case CL_DEVICE_SEMAPHORE_TYPES_KHR:         return reply.put<cl_semaphore_type_khr>(CL_SEMAPHORE_TYPE_BINARY_KHR);

    case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL: return reply.put<cl_bitfield>(everyUsmAccess);
    default:                                    return describeCommandBuffers(name, reply);
  }
  // clang-format on
}

}  // namespace weft
