#pragma once

#include "weft/opencl.h"

// It has to follow the version macros.
#include "weft/command_buffer_api.h"

namespace weft {

inline constexpr cl_bitfield platformCommandBufferCapabilities = CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR |
                                                                 CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR |
                                                                 CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR;

inline constexpr cl_bitfield deviceCommandBufferCapabilities =
    CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR | CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR |
    CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR | CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR;

inline constexpr cl_mutable_dispatch_fields_khr allDispatchFields =
    CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR | CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR | CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR |
    CL_MUTABLE_DISPATCH_ARGUMENTS_KHR | CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;

}  // namespace weft
