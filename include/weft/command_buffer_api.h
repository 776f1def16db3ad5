// cl_khr_command_buffer 0.9.8, with its layers multi_device 0.9.2 and mutable_dispatch 0.9.5.
//
// Older Khronos headers lack some of these constants, and give the same names to other structs and signatures. So
// those are in a namespace of their own. The functions are reached through clGetExtensionFunctionAddressForPlatform.
#pragma once

#ifndef CL_ENABLE_BETA_EXTENSIONS
#define CL_ENABLE_BETA_EXTENSIONS
#endif
#include <CL/cl_ext.h>

#ifndef cl_khr_command_buffer
#error "Define CL_ENABLE_BETA_EXTENSIONS before the first OpenCL header, or newer ones leave command buffers out."
#endif

#ifndef CL_COMMAND_BUFFER_STATE_FINALIZED_KHR
#define CL_COMMAND_BUFFER_STATE_FINALIZED_KHR 2
#endif
#ifndef CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR
#define CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR 0x129A
#endif
#ifndef CL_COMMAND_BUFFER_CONTEXT_KHR
#define CL_COMMAND_BUFFER_CONTEXT_KHR 0x1299
#endif
#ifndef CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR
#define CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR 0x12A2
#endif
#ifndef CL_MUTABLE_DISPATCH_ASSERTS_KHR
#define CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR 0x12B7
#define CL_MUTABLE_DISPATCH_ASSERTS_KHR 0x12B8
#define CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR (1 << 0)
#endif
#ifndef CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR
#define CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR 0x0908
#define CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR (1 << 0)
#define CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR (1 << 1)
#define CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR (1 << 2)
#define CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR 0x12AB
#define CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR 0x12AC
#define CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR (1 << 4)
#define CL_COMMAND_BUFFER_DEVICE_SIDE_SYNC_KHR (1 << 2)
#endif

namespace weft::khr {

/// CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR, which has another value in older headers.
inline constexpr cl_uint dispatchConfigType = 0;

struct DispatchConfig {
  cl_mutable_command_khr command;
  cl_uint argumentCount;
  cl_uint svmArgumentCount;
  cl_uint executionInfoCount;
  cl_uint dimensions;
  const cl_mutable_dispatch_arg_khr* arguments;
  const cl_mutable_dispatch_arg_khr* svmArguments;
  const cl_mutable_dispatch_exec_info_khr* executionInfos;
  const size_t* offset;
  const size_t* global;
  const size_t* local;
};

/// A function that records a command: the command's own parameters stand between those that all have.
template <class... Parameters>
using Recorder = cl_int(cl_command_buffer_khr, cl_command_queue, const cl_properties*, Parameters..., cl_uint waitCount,
                        const cl_sync_point_khr* waits, cl_sync_point_khr*, cl_mutable_command_khr*);
using Sizes = const size_t*;

Recorder<> clCommandBarrierWithWaitListKHR;
Recorder<cl_mem, cl_mem, size_t, size_t, size_t> clCommandCopyBufferKHR;
Recorder<cl_mem, cl_mem, Sizes, Sizes, Sizes, size_t, size_t, size_t, size_t> clCommandCopyBufferRectKHR;
Recorder<cl_mem, cl_mem, size_t, Sizes, Sizes> clCommandCopyBufferToImageKHR;
Recorder<cl_mem, cl_mem, Sizes, Sizes, Sizes> clCommandCopyImageKHR;
Recorder<cl_mem, cl_mem, Sizes, Sizes, size_t> clCommandCopyImageToBufferKHR;
Recorder<cl_mem, const void*, size_t, size_t, size_t> clCommandFillBufferKHR;
Recorder<cl_mem, const void*, Sizes, Sizes> clCommandFillImageKHR;
Recorder<cl_kernel, cl_uint, Sizes, Sizes, Sizes> clCommandNDRangeKernelKHR;
Recorder<void*, const void*, size_t> clCommandSVMMemcpyKHR;
Recorder<void*, const void*, size_t, size_t> clCommandSVMMemFillKHR;

cl_command_buffer_khr clCreateCommandBufferKHR(cl_uint queueCount, const cl_command_queue* queues,
                                               const cl_properties* properties, cl_int* errorCode);
cl_int clRetainCommandBufferKHR(cl_command_buffer_khr handle);
cl_int clReleaseCommandBufferKHR(cl_command_buffer_khr handle);
cl_int clFinalizeCommandBufferKHR(cl_command_buffer_khr handle);
cl_int clEnqueueCommandBufferKHR(cl_uint queueCount, cl_command_queue* queues, cl_command_buffer_khr handle,
                                 cl_uint waitCount, const cl_event* waits, cl_event* event);
cl_int clGetCommandBufferInfoKHR(cl_command_buffer_khr handle, cl_uint name, size_t capacity, void* value,
                                 size_t* size);

cl_command_buffer_khr clRemapCommandBufferKHR(cl_command_buffer_khr handle, cl_bool automatic, cl_uint queueCount,
                                              const cl_command_queue* queues, cl_uint commandCount,
                                              const cl_mutable_command_khr* commands, cl_mutable_command_khr* remapped,
                                              cl_int* errorCode);

cl_int clUpdateMutableCommandsKHR(cl_command_buffer_khr handle, cl_uint count, const cl_uint* types,
                                  const void** configs);
cl_int clGetMutableCommandInfoKHR(cl_mutable_command_khr handle, cl_uint name, size_t capacity, void* value,
                                  size_t* size);

}  // namespace weft::khr
