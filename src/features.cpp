#include "src/features.h"

#include <algorithm>

#include "src/shared_memory/entry_points.h"

namespace weft {
namespace {

#define WEFT_FUNCTION(name) \
  Function { #name, reinterpret_cast<void*>(&name) }

/// An extension that kernels see as a macro.
Feature language(std::string_view name, cl_version version = CL_MAKE_VERSION(1, 0, 0)) {
  return {.name = name, .version = version, .inLanguage = true};
}

/// An optional feature of OpenCL C.
Feature option(std::string_view name) { return language(name, CL_MAKE_VERSION(3, 0, 0)); }

std::vector<Feature> table() {
  return {
      // The runtime
      {.name = "cl_khr_icd", .functions = {WEFT_FUNCTION(clIcdGetPlatformIDsKHR)}},
      {.name = "cl_khr_create_command_queue", .functions = {WEFT_FUNCTION(clCreateCommandQueueWithPropertiesKHR)}},
      {.name = "cl_khr_device_uuid"},
      {.name = "cl_khr_extended_versioning"},
      {.name = "cl_khr_priority_hints"},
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
                     WEFT_FUNCTION(clEnqueueSignalSemaphoresKHR), WEFT_FUNCTION(clEnqueueWaitSemaphoresKHR)}},
      {.name = "cl_khr_unified_svm",
       .version = CL_MAKE_VERSION(0, 9, 0),
       .functions = {WEFT_FUNCTION(clSVMAllocWithPropertiesKHR), WEFT_FUNCTION(clSVMFreeWithPropertiesKHR),
                     WEFT_FUNCTION(clGetSVMPointerInfoKHR), WEFT_FUNCTION(clGetSVMSuggestedTypeIndexKHR)}},

      // Types
      language("cl_khr_byte_addressable_store"),
      language("cl_khr_fp64"),
      option("__opencl_c_fp64"),
      option("__opencl_c_int64"),

      // Atomics
      language("cl_khr_global_int32_base_atomics"),
      language("cl_khr_global_int32_extended_atomics"),
      language("cl_khr_local_int32_base_atomics"),
      language("cl_khr_local_int32_extended_atomics"),

      // Work-groups and sub-groups

      // Images

      // Programs and kernels
      {.name = "cl_khr_suggested_local_work_size", .functions = {WEFT_FUNCTION(clGetKernelSuggestedLocalWorkSizeKHR)}},
      option("__opencl_c_program_scope_global_variables"),

      // Intermediate languages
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
