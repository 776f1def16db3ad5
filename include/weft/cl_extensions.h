// Declarations of OpenCL extensions that Weft implements and that older Khronos headers lack. This file is C and C++,
// and can follow any version of <CL/cl_ext.h>: what that declares is left as it is.
#pragma once

#include <CL/cl_ext.h>

#ifndef CL_ICD2_TAG_KHR  // cl_khr_icd 2.0
#define CL_ICD2_TAG_KHR ((intptr_t)0x4F50454E434C3331)

typedef void* CL_API_CALL clIcdGetFunctionAddressForPlatformKHR_t(cl_platform_id platform, const char* name);
typedef clIcdGetFunctionAddressForPlatformKHR_t* clIcdGetFunctionAddressForPlatformKHR_fn;
typedef cl_int CL_API_CALL clIcdSetPlatformDispatchDataKHR_t(cl_platform_id platform, void* data);
typedef clIcdSetPlatformDispatchDataKHR_t* clIcdSetPlatformDispatchDataKHR_fn;
#endif

#ifndef CL_MEM_IMMUTABLE_EXT  // cl_ext_immutable_memory_objects
#define CL_MEM_IMMUTABLE_EXT (1 << 6)
#endif

#ifndef CL_CONTEXT_MEMORY_INITIALIZE_LOCAL_KHR  // cl_khr_initialize_memory
#define CL_CONTEXT_MEMORY_INITIALIZE_LOCAL_KHR (1 << 0)
#define CL_CONTEXT_MEMORY_INITIALIZE_PRIVATE_KHR (1 << 1)
#endif

#ifndef CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR  // cl_khr_terminate_context
#define CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR (1 << 0)
#endif

#ifndef CL_DEVICE_SPIRV_EXTENSIONS_KHR  // cl_khr_spirv_queries
#define CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR 0x12B9
#define CL_DEVICE_SPIRV_EXTENSIONS_KHR 0x12BA
#define CL_DEVICE_SPIRV_CAPABILITIES_KHR 0x12BB
#endif

#ifndef CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR  // cl_khr_kernel_clock
#define CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR 0x1076
#define CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR (1 << 0)
#define CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR (1 << 1)
#define CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR (1 << 2)
#endif

#ifndef CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT  // cl_ext_float_atomics
#define CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT 0x4231
#define CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT 0x4232
#define CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT 0x4233
#define CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 0)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT (1 << 1)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT (1 << 2)
#define CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 16)
#define CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT (1 << 17)
#define CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT (1 << 18)
#endif

#ifndef CL_UNSIGNED_INT_RAW10_EXT  // cl_ext_image_raw10_raw12
#define CL_UNSIGNED_INT_RAW10_EXT 0x10E3
#define CL_UNSIGNED_INT_RAW12_EXT 0x10E4
#endif

#ifndef CL_UNORM_INT_2_101010_EXT  // cl_ext_image_unorm_int_2_101010
#define CL_UNORM_INT_2_101010_EXT 0x10E5
#endif

#ifndef CL_UNSIGNED_INT10X6_EXT  // cl_ext_image_unsigned_10x6_12x4_14x2
#define CL_UNSIGNED_INT10X6_EXT 0x10E6
#define CL_UNSIGNED_INT12X4_EXT 0x10E7
#define CL_UNSIGNED_INT14X2_EXT 0x10E8
#define CL_UNORM_INT10X6_EXT 0x10E1
#define CL_UNORM_INT12X4_EXT 0x10E9
#define CL_UNORM_INT14X2_EXT 0x10EA
#endif

#ifndef CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR  // cl_khr_semaphore 1.0.0
#define CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR 0x2053
#define CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR 0
#endif

#ifndef CL_SEMAPHORE_EXPORTABLE_KHR  // cl_khr_external_semaphore 1.0.1
#define CL_SEMAPHORE_EXPORTABLE_KHR 0x2054
#endif

#ifndef CL_MEM_DEVICE_HANDLE_LIST_KHR  // cl_khr_external_memory 1.0.1
#define CL_MEM_DEVICE_HANDLE_LIST_KHR 0x2051
#define CL_MEM_DEVICE_HANDLE_LIST_END_KHR 0
#endif
#ifndef CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR
#define CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR 0x2052
#endif

#ifndef cl_ext_buffer_device_address
#define cl_ext_buffer_device_address 1
#define CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT 0x5000
#define CL_MEM_DEVICE_ADDRESS_EXT 0x5001
#define CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT 0x5002
typedef cl_ulong cl_mem_device_address_ext;
typedef cl_int CL_API_CALL clSetKernelArgDevicePointerEXT_t(cl_kernel kernel, cl_uint index,
                                                            cl_mem_device_address_ext address);
typedef clSetKernelArgDevicePointerEXT_t* clSetKernelArgDevicePointerEXT_fn;
#endif

#ifndef cl_khr_unified_svm  // 0.9.0
#define cl_khr_unified_svm 1
#define CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR 0x0909
#define CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR 0x1077
#define CL_KERNEL_EXEC_INFO_SVM_INDIRECT_ACCESS_KHR 0x11BB

typedef cl_bitfield cl_svm_capabilities_khr;
#define CL_SVM_CAPABILITY_SINGLE_ADDRESS_SPACE_KHR (1 << 0)
#define CL_SVM_CAPABILITY_SYSTEM_ALLOCATED_KHR (1 << 1)
#define CL_SVM_CAPABILITY_DEVICE_OWNED_KHR (1 << 2)
#define CL_SVM_CAPABILITY_DEVICE_UNASSOCIATED_KHR (1 << 3)
#define CL_SVM_CAPABILITY_CONTEXT_ACCESS_KHR (1 << 4)
#define CL_SVM_CAPABILITY_HOST_OWNED_KHR (1 << 5)
#define CL_SVM_CAPABILITY_HOST_READ_KHR (1 << 6)
#define CL_SVM_CAPABILITY_HOST_WRITE_KHR (1 << 7)
#define CL_SVM_CAPABILITY_HOST_MAP_KHR (1 << 8)
#define CL_SVM_CAPABILITY_DEVICE_READ_KHR (1 << 9)
#define CL_SVM_CAPABILITY_DEVICE_WRITE_KHR (1 << 10)
#define CL_SVM_CAPABILITY_DEVICE_ATOMIC_ACCESS_KHR (1 << 11)
#define CL_SVM_CAPABILITY_CONCURRENT_ACCESS_KHR (1 << 12)
#define CL_SVM_CAPABILITY_CONCURRENT_ATOMIC_ACCESS_KHR (1 << 13)
#define CL_SVM_CAPABILITY_INDIRECT_ACCESS_KHR (1 << 14)

// The capabilities that each named type of memory has at least.
#define CL_SVM_TYPE_MACRO_COARSE_GRAIN_BUFFER_KHR 0x0F19
#define CL_SVM_TYPE_MACRO_FINE_GRAIN_BUFFER_KHR 0x1FD9
#define CL_SVM_TYPE_MACRO_DEVICE_KHR 0x4E05
#define CL_SVM_TYPE_MACRO_HOST_KHR 0x46F9
#define CL_SVM_TYPE_MACRO_SINGLE_DEVICE_SHARED_KHR 0x46C1
#define CL_SVM_TYPE_MACRO_SYSTEM_KHR 0x7FDB

typedef cl_properties cl_svm_alloc_properties_khr;
#define CL_SVM_ALLOC_ASSOCIATED_DEVICE_HANDLE_KHR 0x2078
#define CL_SVM_ALLOC_ACCESS_FLAGS_KHR 0x2079
#define CL_SVM_ALLOC_ALIGNMENT_KHR 0x207A

typedef cl_bitfield cl_svm_alloc_access_flags_khr;
#define CL_SVM_ALLOC_ACCESS_HOST_NOREAD_KHR (1 << 0)
#define CL_SVM_ALLOC_ACCESS_HOST_NOWRITE_KHR (1 << 1)
#define CL_SVM_ALLOC_ACCESS_DEVICE_NOREAD_KHR (1 << 8)
#define CL_SVM_ALLOC_ACCESS_DEVICE_NOWRITE_KHR (1 << 9)

typedef cl_properties cl_svm_free_properties_khr;
typedef cl_bitfield cl_svm_free_flags_khr;

typedef cl_uint cl_svm_pointer_info_khr;
#define CL_SVM_INFO_TYPE_INDEX_KHR 0x2088
#define CL_SVM_INFO_CAPABILITIES_KHR 0x2089
#define CL_SVM_INFO_PROPERTIES_KHR 0x208A
#define CL_SVM_INFO_ACCESS_FLAGS_KHR 0x208B
#define CL_SVM_INFO_BASE_PTR_KHR 0x419B
#define CL_SVM_INFO_SIZE_KHR 0x419C
#define CL_SVM_INFO_ASSOCIATED_DEVICE_HANDLE_KHR 0x419D

typedef void* CL_API_CALL clSVMAllocWithPropertiesKHR_t(cl_context context,
                                                        const cl_svm_alloc_properties_khr* properties,
                                                        cl_uint typeIndex, size_t size, cl_int* errorCode);
typedef clSVMAllocWithPropertiesKHR_t* clSVMAllocWithPropertiesKHR_fn;
typedef cl_int CL_API_CALL clSVMFreeWithPropertiesKHR_t(cl_context context,
                                                        const cl_svm_free_properties_khr* properties,
                                                        cl_svm_free_flags_khr flags, void* pointer);
typedef clSVMFreeWithPropertiesKHR_t* clSVMFreeWithPropertiesKHR_fn;
typedef cl_int CL_API_CALL clGetSVMPointerInfoKHR_t(cl_context context, cl_device_id device, const void* pointer,
                                                    cl_svm_pointer_info_khr name, size_t capacity, void* value,
                                                    size_t* size);
typedef clGetSVMPointerInfoKHR_t* clGetSVMPointerInfoKHR_fn;
typedef cl_int CL_API_CALL clGetSVMSuggestedTypeIndexKHR_t(cl_context context, cl_svm_capabilities_khr required,
                                                           cl_svm_capabilities_khr desired,
                                                           const cl_svm_alloc_properties_khr* properties, size_t size,
                                                           cl_uint* typeIndex);
typedef clGetSVMSuggestedTypeIndexKHR_t* clGetSVMSuggestedTypeIndexKHR_fn;
#endif
