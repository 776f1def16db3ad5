#include "src/features/features.h"

#include <algorithm>
#include <functional>

#include "runtime/base/settings.h"
#include "src/entry/hooks.h"
#include "src/entry/loader_functions.h"
#include "src/features/sharing.h"
#include "src/features/vendors.h"
#include "src/shared_memory/entry_points.h"
#include "weft/command_buffer_api.h"

namespace weft {
namespace {

#define WEFT_FUNCTION(name) \
  Function { #name, reinterpret_cast<void*>(&(name)) }

/// One whose declaration in older Khronos headers is obsolete.
#define WEFT_CURRENT(name) \
  Function { #name, reinterpret_cast<void*>(&khr::name) }

/// A core function under an extension's name for it.
#define WEFT_ALIAS(name, core) \
  Function { #name, reinterpret_cast<void*>(&(core)) }

/// An extension that kernels see as a macro.
Feature language(std::string_view name, cl_version version = CL_MAKE_VERSION(1, 0, 0)) {
  return {.name = name, .version = version, .inLanguage = true};
}

/// An optional feature of OpenCL C.
Feature option(std::string_view name) { return language(name, CL_MAKE_VERSION(3, 0, 0)); }

std::vector<std::string_view> amdMacros() {
  std::vector<std::string_view> macros{settings().deviceType == CL_DEVICE_TYPE_GPU ? "__GPU__" : "__CPU__"};
#ifdef __x86_64__
  if (settings().deviceType == CL_DEVICE_TYPE_CPU) macros.emplace_back("__X86_64__");
#endif
  return macros;
}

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

      // Sharing with other APIs and processes
      {.name = "cl_khr_gl_sharing",
       .functions = {WEFT_FUNCTION(clGetGLContextInfoKHR), WEFT_FUNCTION(clCreateFromGLBuffer),
                     WEFT_FUNCTION(clCreateFromGLTexture), WEFT_FUNCTION(clCreateFromGLTexture2D),
                     WEFT_FUNCTION(clCreateFromGLTexture3D), WEFT_FUNCTION(clCreateFromGLRenderbuffer),
                     WEFT_FUNCTION(clGetGLObjectInfo), WEFT_FUNCTION(clGetGLTextureInfo),
                     WEFT_FUNCTION(clEnqueueAcquireGLObjects), WEFT_FUNCTION(clEnqueueReleaseGLObjects)},
       .addHooks = addGlSharing},
      {.name = "cl_khr_gl_event", .functions = {WEFT_FUNCTION(clCreateEventFromGLsyncKHR)}},
      language("cl_khr_gl_depth_images"),
      {.name = "cl_intel_sharing_format_query", .functions = {WEFT_FUNCTION(clGetSupportedGLTextureFormatsINTEL)}},
      {.name = "cl_khr_egl_image",
       .functions = {WEFT_FUNCTION(clCreateFromEGLImageKHR), WEFT_FUNCTION(clEnqueueAcquireEGLObjectsKHR),
                     WEFT_FUNCTION(clEnqueueReleaseEGLObjectsKHR)}},
      {.name = "cl_khr_egl_event", .functions = {WEFT_FUNCTION(clCreateEventFromEGLSyncKHR)}},
      {.name = "cl_khr_external_memory",
       .version = CL_MAKE_VERSION(1, 0, 1),
       .functions = {WEFT_FUNCTION(clEnqueueAcquireExternalMemObjectsKHR),
                     WEFT_FUNCTION(clEnqueueReleaseExternalMemObjectsKHR)}},
      {.name = "cl_khr_external_memory_opaque_fd", .addHooks = addExternalMemory},
      {.name = "cl_khr_external_semaphore", .version = CL_MAKE_VERSION(1, 0, 1)},
      {.name = "cl_khr_external_semaphore_opaque_fd", .addHooks = addExternalSemaphores},
      {.name = "cl_khr_external_semaphore_sync_fd", .functions = {WEFT_FUNCTION(clReImportSemaphoreSyncFdKHR)}},
      {.name = "cl_arm_import_memory",
       .version = CL_MAKE_VERSION(1, 1, 0),
       .functions = {WEFT_FUNCTION(clImportMemoryARM)}},
      {.name = "cl_arm_import_memory_host"},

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

      // Code written for AMD
      {.name = "cl_amd_event_callback"},
      {.name = "cl_amd_fp64", .inLanguage = true, .onlyAsGpu = true},
      {.name = "cl_amd_media_ops", .inLanguage = true, .onlyAsGpu = true},
      {.name = "cl_amd_media_ops2", .inLanguage = true, .onlyAsGpu = true},
      language("cl_amd_popcnt"),
      {.name = "cl_amd_predefined_macros", .inLanguage = true, .macros = amdMacros()},
      language("cl_amd_printf"),
      language("cl_amd_vec3"),
      {.name = "cl_ext_atomic_counters_32", .inLanguage = true, .addHooks = amd::addAtomicCounters},
      language("cl_ext_atomic_counters_64"),

      // For Apple
      {.name = "cl_APPLE_ContextLoggingFunctions",
       .functions = {WEFT_FUNCTION(clLogMessagesToStdoutAPPLE), WEFT_FUNCTION(clLogMessagesToStderrAPPLE),
                     WEFT_FUNCTION(clLogMessagesToSystemLogAPPLE)},
       .addHooks = apple::addLogging},
      {.name = "cl_APPLE_SetMemObjectDestructor",
       .functions = {WEFT_ALIAS(clSetMemObjectDestructorAPPLE, clSetMemObjectDestructorCallback)}},
      {.name = "cl_APPLE_clut",
       .functions = {WEFT_FUNCTION(clCreateContextAndCommandQueueAPPLE),
                     WEFT_FUNCTION(clCreateProgramAndKernelsWithSourceAPPLE), WEFT_FUNCTION(clSetKernelArgsListAPPLE),
                     WEFT_FUNCTION(clSetKernelArgsVaListAPPLE), WEFT_FUNCTION(clSetKernelArgByNameAPPLE)}},
      {.name = "cl_APPLE_command_queue_priority",
       .functions = {WEFT_FUNCTION(clCreateCommandQueueWithPropertiesAPPLE)},
       .addHooks = apple::addPriority},
      {.name = "cl_APPLE_command_queue_select_compute_units", .addHooks = apple::addComputeUnits},
      {.name = "cl_APPLE_fixed_alpha_channel_orders"},
      language("cl_APPLE_fp64_basic_ops"),
      {.name = "cl_APPLE_query_kernel_names", .addHooks = apple::addKernelNames},

      // For Arm
      {.name = "cl_arm_core_id", .inLanguage = true, .addHooks = arm::addCoreId},
      language("cl_arm_integer_dot_product_int8"),
      language("cl_arm_integer_dot_product_accumulate_int8"),
      language("cl_arm_integer_dot_product_accumulate_int16"),
      language("cl_arm_integer_dot_product_accumulate_saturate_int8"),
      language("cl_arm_non_uniform_work_group_size"),
      {.name = "cl_arm_printf", .version = CL_MAKE_VERSION(2, 0, 0), .inLanguage = true, .addHooks = arm::addPrintf},
      {.name = "cl_arm_scheduling_controls", .version = CL_MAKE_VERSION(0, 6, 0), .addHooks = arm::addScheduling},
      {.name = "cl_arm_shared_virtual_memory",
       .inLanguage = true,
       .functions = {WEFT_ALIAS(clSVMAllocARM, clSVMAlloc), WEFT_ALIAS(clSVMFreeARM, clSVMFree),
                     WEFT_ALIAS(clEnqueueSVMFreeARM, clEnqueueSVMFree),
                     WEFT_ALIAS(clEnqueueSVMMemcpyARM, clEnqueueSVMMemcpy),
                     WEFT_ALIAS(clEnqueueSVMMemFillARM, clEnqueueSVMMemFill),
                     WEFT_ALIAS(clEnqueueSVMMapARM, clEnqueueSVMMap),
                     WEFT_ALIAS(clEnqueueSVMUnmapARM, clEnqueueSVMUnmap),
                     WEFT_ALIAS(clSetKernelArgSVMPointerARM, clSetKernelArgSVMPointer),
                     WEFT_ALIAS(clSetKernelExecInfoARM, clSetKernelExecInfo)},
       .addHooks = arm::addSharedMemory},

      // For Imagination
      {.name = "cl_img_bitwise_ops", .inLanguage = true, .macros = {"__opencl_img_bit_interleave"}},
      {.name = "cl_img_cancel_command", .functions = {WEFT_FUNCTION(clCancelCommandsIMG)}},
      {.name = "cl_img_generate_mipmap", .functions = {WEFT_FUNCTION(clEnqueueGenerateMipmapIMG)}},
      {.name = "cl_img_matrix_multiply",
       .version = CL_MAKE_VERSION(1, 1, 0),
       .inLanguage = true,
       .macros = {"__opencl_img_dot_interleaved", "__opencl_img_matmul_1x2_2x2", "__opencl_img_matmul_2x4_4x4"}},
      {.name = "cl_img_swap_ops", .inLanguage = true, .macros = {"__opencl_img_swap"}},

      // For Intel
      language("cl_intel_bfloat16_conversions"),
      {.name = "cl_intel_command_queue_families", .addHooks = intel::addQueueFamilies},
      {.name = "cl_intel_create_buffer_with_properties",
       .functions = {WEFT_FUNCTION(clCreateBufferWithPropertiesINTEL)}},
      {.name = "cl_intel_device_partition_by_names", .addHooks = intel::addNamedPartitions},
      {.name = "cl_intel_exec_by_local_thread"},
      language("cl_intel_media_block_io"),
      {.name = "cl_intel_mem_force_host_memory", .addHooks = intel::addHostMemory},
      {.name = "cl_intel_packed_yuv", .version = CL_MAKE_VERSION(1, 0, 1)},
      {.name = "cl_intel_planar_yuv", .version = CL_MAKE_VERSION(1, 0, 1), .addHooks = intel::addPlanarYuv},
      language("cl_intel_printf"),
      {.name = "cl_intel_spirv_media_block_io"},
      language("cl_intel_split_work_group_barrier"),

      // For NVIDIA and PoCL
      {.name = "cl_nv_pragma_unroll", .inLanguage = true, .onlyAsGpu = true},
      {.name = "cl_pocl_content_size", .functions = {WEFT_FUNCTION(clSetContentSizeBufferPoCL)}},

      // Diagnostics
      {.name = "cl_altera_live_object_tracking",
       .functions = {WEFT_FUNCTION(clTrackLiveObjectsAltera), WEFT_FUNCTION(clReportLiveObjectsAltera)}},
      {.name = "cl_arm_controlled_kernel_termination", .inLanguage = true, .addHooks = arm::addTermination},
      {.name = "cl_intel_devicelib_assert"},
      {.name = "cl_intel_driver_diagnostics", .addHooks = intel::addDiagnostics},
  };
}

std::vector<Feature> offered() {
  std::vector<Feature> all = table();
  if (settings().deviceType != CL_DEVICE_TYPE_GPU) std::erase_if(all, std::mem_fn(&Feature::onlyAsGpu));
  return all;
}

Hooks allHooks() {
  Hooks all;
  for (const Feature& feature : features())
    if (feature.addHooks) feature.addHooks(all);
  return all;
}

}  // namespace

std::span<const Feature> features() {
  static const auto& all = *new std::vector(offered());  // Never destroyed: queries also come while the process exits.
  return all;
}

const Hooks& hooks() {
  static const auto& all = *new Hooks(allHooks());
  return all;
}

bool offers(std::string_view name) { return std::ranges::count(features(), name, &Feature::name) != 0; }

std::vector<std::string> languageMacros() {
  std::vector<std::string> macros;
  for (const Feature& feature : features()) {
    if (feature.inLanguage) macros.emplace_back(feature.name);
    macros.insert(macros.end(), feature.macros.begin(), feature.macros.end());
  }
  return macros;
}

}  // namespace weft
