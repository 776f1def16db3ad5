#include "src/features/features.h"

#include <algorithm>

#include "src/entry/loader_functions.h"
#include "src/shared_memory/entry_points.h"
#include "weft/command_buffer_api.h"

namespace weft {
namespace {

#define WEFT_FUNCTION(name) \
  Function { #name, reinterpret_cast<void*>(&(name)) }

/// One whose declaration in older Khronos headers is obsolete.
#define WEFT_CURRENT(name) \
  Function { #name, reinterpret_cast<void*>(&khr::name) }

/// An extension that kernels see as a macro.
Feature language(std::string_view name, cl_version version = CL_MAKE_VERSION(1, 0, 0)) {
  return {.name = name, .version = version, .inLanguage = true};
}

/// An optional feature of OpenCL C.
Feature option(std::string_view name) { return language(name, CL_MAKE_VERSION(3, 0, 0)); }

std::vector<Feature> table() {
  return {
      // The runtime
      {.name = "cl_khr_icd",
       .version = CL_MAKE_VERSION(2, 0, 0),
       .functions = {WEFT_FUNCTION(clIcdGetPlatformIDsKHR), WEFT_FUNCTION(clIcdGetFunctionAddressForPlatformKHR),
                     WEFT_FUNCTION(clIcdSetPlatformDispatchDataKHR)}},
      {.name = "cl_khr_create_command_queue", .functions = {WEFT_FUNCTION(clCreateCommandQueueWithPropertiesKHR)}},
      {.name = "cl_khr_device_uuid"},
      {.name = "cl_khr_extended_versioning"},
      {.name = "cl_khr_initialize_memory"},
      {.name = "cl_khr_priority_hints"},
      {.name = "cl_khr_terminate_context", .functions = {WEFT_FUNCTION(clTerminateContextKHR)}},
      {.name = "cl_khr_throttle_hints"},
      {.name = "cl_ext_device_fission",
       .functions = {WEFT_FUNCTION(clCreateSubDevicesEXT), WEFT_FUNCTION(clRetainDeviceEXT),
                     WEFT_FUNCTION(clReleaseDeviceEXT)}},
      {.name = "cl_ext_immutable_memory_objects"},
      {.name = "cl_ext_migrate_memobject", .functions = {WEFT_FUNCTION(clEnqueueMigrateMemObjectEXT)}},

      // Shared memory and semaphores
      {.name = "cl_ext_buffer_device_address",
       .version = CL_MAKE_VERSION(1, 0, 2),
       .functions = {WEFT_FUNCTION(clSetKernelArgDevicePointerEXT)}},
      {.name = "cl_intel_unified_shared_memory",
       .version = CL_MAKE_VERSION(1, 1, 0),
       .functions = {WEFT_FUNCTION(clHostMemAllocINTEL), WEFT_FUNCTION(clDeviceMemAllocINTEL),
                     WEFT_FUNCTION(clSharedMemAllocINTEL), WEFT_FUNCTION(clMemFreeINTEL),
                     WEFT_FUNCTION(clMemBlockingFreeINTEL), WEFT_FUNCTION(clGetMemAllocInfoINTEL),
                     WEFT_FUNCTION(clSetKernelArgMemPointerINTEL), WEFT_FUNCTION(clEnqueueMemFillINTEL),
                     WEFT_FUNCTION(clEnqueueMemsetINTEL), WEFT_FUNCTION(clEnqueueMemcpyINTEL),
                     WEFT_FUNCTION(clEnqueueMigrateMemINTEL), WEFT_FUNCTION(clEnqueueMemAdviseINTEL)}},
      {.name = "cl_khr_semaphore",
       .functions = {WEFT_FUNCTION(clCreateSemaphoreWithPropertiesKHR), WEFT_FUNCTION(clRetainSemaphoreKHR),
                     WEFT_FUNCTION(clReleaseSemaphoreKHR), WEFT_FUNCTION(clGetSemaphoreInfoKHR),
                     WEFT_FUNCTION(clGetSemaphoreHandleForTypeKHR), WEFT_FUNCTION(clEnqueueSignalSemaphoresKHR),
                     WEFT_FUNCTION(clEnqueueWaitSemaphoresKHR)}},
      {.name = "cl_khr_unified_svm",
       .version = CL_MAKE_VERSION(0, 9, 0),
       .functions = {WEFT_FUNCTION(clSVMAllocWithPropertiesKHR), WEFT_FUNCTION(clSVMFreeWithPropertiesKHR),
                     WEFT_FUNCTION(clGetSVMPointerInfoKHR), WEFT_FUNCTION(clGetSVMSuggestedTypeIndexKHR)}},

      // Command buffers
      {.name = "cl_khr_command_buffer",
       .version = CL_MAKE_VERSION(0, 9, 8),
       .functions = {WEFT_CURRENT(clCreateCommandBufferKHR), WEFT_CURRENT(clRetainCommandBufferKHR),
                     WEFT_CURRENT(clReleaseCommandBufferKHR), WEFT_CURRENT(clFinalizeCommandBufferKHR),
                     WEFT_CURRENT(clEnqueueCommandBufferKHR), WEFT_CURRENT(clGetCommandBufferInfoKHR),
                     WEFT_CURRENT(clCommandBarrierWithWaitListKHR), WEFT_CURRENT(clCommandCopyBufferKHR),
                     WEFT_CURRENT(clCommandCopyBufferRectKHR), WEFT_CURRENT(clCommandCopyBufferToImageKHR),
                     WEFT_CURRENT(clCommandCopyImageKHR), WEFT_CURRENT(clCommandCopyImageToBufferKHR),
                     WEFT_CURRENT(clCommandFillBufferKHR), WEFT_CURRENT(clCommandFillImageKHR),
                     WEFT_CURRENT(clCommandNDRangeKernelKHR), WEFT_CURRENT(clCommandSVMMemcpyKHR),
                     WEFT_CURRENT(clCommandSVMMemFillKHR)}},
      {.name = "cl_khr_command_buffer_multi_device",
       .version = CL_MAKE_VERSION(0, 9, 2),
       .functions = {WEFT_CURRENT(clRemapCommandBufferKHR)}},
      {.name = "cl_khr_command_buffer_mutable_dispatch",
       .version = CL_MAKE_VERSION(0, 9, 5),
       .functions = {WEFT_CURRENT(clUpdateMutableCommandsKHR), WEFT_CURRENT(clGetMutableCommandInfoKHR)}},

      // Types
      language("cl_khr_byte_addressable_store"),
      language("cl_khr_fp16"),
      language("cl_khr_fp64"),
      option("__opencl_c_fp64"),
      option("__opencl_c_int64"),

      // Builtins
      option("__opencl_c_generic_address_space"),
      language("cl_khr_extended_async_copies"),
      {.name = "cl_khr_async_work_group_copy_fence", .inLanguage = true, .advertised = false},
      language("cl_khr_extended_bit_ops"),
      language("cl_khr_integer_dot_product", CL_MAKE_VERSION(2, 0, 0)),
      option("__opencl_c_integer_dot_product_input_4x8bit"),
      option("__opencl_c_integer_dot_product_input_4x8bit_packed"),
      language("cl_khr_kernel_clock"),
      option("__opencl_c_kernel_clock_scope_device"),
      option("__opencl_c_kernel_clock_scope_work_group"),
      option("__opencl_c_kernel_clock_scope_sub_group"),

      // Atomics
      language("cl_khr_global_int32_base_atomics"),
      language("cl_khr_global_int32_extended_atomics"),
      language("cl_khr_local_int32_base_atomics"),
      language("cl_khr_local_int32_extended_atomics"),
      language("cl_khr_int64_base_atomics"),
      language("cl_khr_int64_extended_atomics"),
      option("__opencl_c_atomic_order_acq_rel"),
      option("__opencl_c_atomic_order_seq_cst"),
      option("__opencl_c_atomic_scope_device"),
      option("__opencl_c_atomic_scope_all_devices"),
      language("cl_ext_float_atomics"),
      option("__opencl_c_ext_fp16_global_atomic_load_store"),
      option("__opencl_c_ext_fp16_global_atomic_add"),
      option("__opencl_c_ext_fp16_global_atomic_min_max"),
      option("__opencl_c_ext_fp16_local_atomic_load_store"),
      option("__opencl_c_ext_fp16_local_atomic_add"),
      option("__opencl_c_ext_fp16_local_atomic_min_max"),
      option("__opencl_c_ext_fp32_global_atomic_add"),
      option("__opencl_c_ext_fp32_global_atomic_min_max"),
      option("__opencl_c_ext_fp32_local_atomic_add"),
      option("__opencl_c_ext_fp32_local_atomic_min_max"),
      option("__opencl_c_ext_fp64_global_atomic_add"),
      option("__opencl_c_ext_fp64_global_atomic_min_max"),
      option("__opencl_c_ext_fp64_local_atomic_add"),
      option("__opencl_c_ext_fp64_local_atomic_min_max"),

      // Work-groups and sub-groups
      option("__opencl_c_work_group_collective_functions"),
      {.name = "cl_khr_work_group_uniform_arithmetic", .inLanguage = true, .advertised = false},
      option("__opencl_c_subgroups"),
      language("cl_khr_subgroup_ballot"),
      language("cl_khr_subgroup_clustered_reduce"),
      language("cl_khr_subgroup_extended_types"),
      language("cl_khr_subgroup_non_uniform_arithmetic"),
      language("cl_khr_subgroup_non_uniform_vote"),
      language("cl_khr_subgroup_rotate"),
      language("cl_khr_subgroup_shuffle"),
      language("cl_khr_subgroup_shuffle_relative"),
      language("cl_intel_required_subgroup_size"),
      language("cl_intel_subgroups"),
      language("cl_intel_subgroups_char"),
      language("cl_intel_subgroups_short"),
      language("cl_intel_subgroups_long"),
      language("cl_intel_subgroup_local_block_io"),
      language("cl_intel_subgroup_buffer_prefetch"),

      // Images
      option("__opencl_c_images"),
      option("__opencl_c_read_write_images"),
      option("__opencl_c_3d_image_writes"),
      language("cl_khr_3d_image_writes"),
      language("cl_khr_depth_images"),
      language("cl_khr_image2d_from_buffer"),
      language("cl_khr_mipmap_image"),
      language("cl_khr_mipmap_image_writes"),
      language("cl_khr_srgb_image_writes"),
      {.name = "cl_ext_image_from_buffer"},
      {.name = "cl_ext_image_requirements_info",
       .version = CL_MAKE_VERSION(0, 5, 0),
       .functions = {WEFT_FUNCTION(clGetImageRequirementsInfoEXT)}},
      language("cl_ext_image_raw10_raw12"),
      option("__opencl_c_ext_image_raw10_raw12"),
      language("cl_ext_image_unorm_int_2_101010"),
      option("__opencl_c_ext_image_unorm_int_2_101010"),
      language("cl_ext_image_unsigned_10x6_12x4_14x2"),
      option("__opencl_c_ext_image_unsigned_10x6_12x4_14x2"),

      // Programs and kernels
      {.name = "cl_khr_suggested_local_work_size", .functions = {WEFT_FUNCTION(clGetKernelSuggestedLocalWorkSizeKHR)}},
      option("__opencl_c_program_scope_global_variables"),
      option("__opencl_c_pipes"),
      option("__opencl_c_device_enqueue"),
      language("cl_khr_device_enqueue_local_arg_types"),

      // Other languages
      language("cl_ext_cxx_for_opencl"),
      {.name = "cl_khr_il_program",
       .functions = {{"clCreateProgramWithILKHR", reinterpret_cast<void*>(&clCreateProgramWithIL)}}},
      {.name = "cl_intel_spirv_subgroups"},
      {.name = "cl_khr_expect_assume"},
      {.name = "cl_khr_spir"},
      {.name = "cl_khr_spirv_linkonce_odr"},
      {.name = "cl_khr_spirv_no_integer_wrap_decoration"},
      {.name = "cl_khr_spirv_queries"},
  };
}

}  // namespace

std::span<const Feature> features() {
  static const auto& all = *new std::vector(table());  // Never destroyed: queries also come while the process exits.
  return all;
}

bool offers(std::string_view name) { return std::ranges::count(features(), name, &Feature::name) != 0; }

std::vector<std::string> languageMacros() {
  std::vector<std::string> macros;
  for (const Feature& feature : features())
    if (feature.inLanguage) macros.emplace_back(feature.name);
  return macros;
}

}  // namespace weft
