// Declarations of other vendors' extensions that Weft implements and that some Khronos headers lack, or all of them.
// This file is C and C++, and can follow any version of <CL/cl_ext.h>: what that declares is left as it is.
#pragma once

#include <stdarg.h>
#include <stdint.h>

#ifndef CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT  // cl_ext_atomic_counters_32 and cl_ext_atomic_counters_64
#define CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT 0x4032
#endif

#ifndef CL_QUEUE_COMPUTE_UNIT_LIMIT_ARM  // cl_arm_scheduling_controls 0.6.0
#define CL_DEVICE_SCHEDULING_COMPUTE_UNIT_LIMIT_ARM (1 << 7)
#define CL_QUEUE_COMPUTE_UNIT_LIMIT_ARM 0x41F3
#endif

#ifndef cl_img_cancel_command
#define cl_img_cancel_command 1
#define CL_CANCELLED_IMG (-1126)
typedef cl_int CL_API_CALL clCancelCommandsIMG_t(const cl_event* events, size_t count);
typedef clCancelCommandsIMG_t* clCancelCommandsIMG_fn;
#endif

#ifndef cl_pocl_content_size
#define cl_pocl_content_size 1
typedef cl_int CL_API_CALL clSetContentSizeBufferPoCL_t(cl_mem buffer, cl_mem sizeBuffer);
typedef clSetContentSizeBufferPoCL_t* clSetContentSizeBufferPoCL_fn;
#endif

// cl_altera_live_object_tracking
typedef void CL_API_CALL clTrackLiveObjectsAltera_t(cl_platform_id platform);
typedef clTrackLiveObjectsAltera_t* clTrackLiveObjectsAltera_fn;
typedef void CL_API_CALL clReportLiveObjectsAltera_t(cl_platform_id platform,
                                                     void(CL_CALLBACK* report)(void* data, void* object,
                                                                               const char* type, cl_uint count),
                                                     void* data);
typedef clReportLiveObjectsAltera_t* clReportLiveObjectsAltera_fn;

#ifndef CL_PROGRAM_NUM_KERNELS_APPLE  // cl_APPLE_query_kernel_names
#define CL_PROGRAM_NUM_KERNELS_APPLE 0x10000004
#define CL_PROGRAM_KERNEL_NAMES_APPLE 0x10000005
#endif

#ifndef CL_1RGB_APPLE  // cl_APPLE_fixed_alpha_channel_orders
#define CL_1RGB_APPLE 0x10000006
#define CL_BGR1_APPLE 0x10000007
#endif

#ifndef CL_QUEUE_PRIORITY_APPLE  // cl_APPLE_command_queue_priority and cl_APPLE_command_queue_select_compute_units
#define CL_QUEUE_PRIORITY_APPLE 0x10000013
#define CL_QUEUE_NUM_COMPUTE_UNITS_APPLE 0x10000014
#define CL_QUEUE_PRIORITY_BACKGROUND_APPLE 0x10000015
#define CL_QUEUE_PRIORITY_DEFAULT_APPLE 0x10000016
#endif
typedef cl_command_queue CL_API_CALL clCreateCommandQueueWithPropertiesAPPLE_t(cl_context context, cl_device_id device,
                                                                               const intptr_t* properties,
                                                                               cl_int* errorCode);
typedef clCreateCommandQueueWithPropertiesAPPLE_t* clCreateCommandQueueWithPropertiesAPPLE_fn;

#ifndef CL_INVALID_ARG_NAME_APPLE  // cl_APPLE_clut
#define CL_INVALID_ARG_NAME_APPLE (-1060)
#endif
typedef cl_int CL_API_CALL clCreateContextAndCommandQueueAPPLE_t(
    const cl_context_properties* properties, cl_uint deviceCount, const cl_device_id* devices,
    void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*), void* data,
    cl_command_queue_properties queueFlags, cl_context* context, cl_command_queue* queues);
typedef clCreateContextAndCommandQueueAPPLE_t* clCreateContextAndCommandQueueAPPLE_fn;
typedef cl_int CL_API_CALL clCreateProgramAndKernelsWithSourceAPPLE_t(cl_context context, cl_uint count,
                                                                      const char** strings, const size_t* lengths,
                                                                      cl_uint deviceCount, const cl_device_id* devices,
                                                                      const char* options, cl_uint kernelCount,
                                                                      const char** names, cl_program* program,
                                                                      cl_kernel* kernels);
typedef clCreateProgramAndKernelsWithSourceAPPLE_t* clCreateProgramAndKernelsWithSourceAPPLE_fn;
// Each argument is a cl_uint index, a size_t size and a pointer to the value.
typedef cl_int CL_API_CALL clSetKernelArgsListAPPLE_t(cl_kernel kernel, cl_uint count, ...);
typedef clSetKernelArgsListAPPLE_t* clSetKernelArgsListAPPLE_fn;
typedef cl_int CL_API_CALL clSetKernelArgsVaListAPPLE_t(cl_kernel kernel, cl_uint count, va_list arguments);
typedef clSetKernelArgsVaListAPPLE_t* clSetKernelArgsVaListAPPLE_fn;
typedef cl_int CL_API_CALL clSetKernelArgByNameAPPLE_t(cl_kernel kernel, const char* name, size_t size,
                                                       const void* value);
typedef clSetKernelArgByNameAPPLE_t* clSetKernelArgByNameAPPLE_fn;
