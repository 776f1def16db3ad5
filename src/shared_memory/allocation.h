// What core SVM, unified SVM and Intel's unified shared memory have in common. On a CPU all their kinds of memory are
// the same, so a kind only decides what the queries answer.
#pragma once

#include <array>

#include "runtime/memory/transfer.h"
#include "weft/cl_extensions.h"

namespace weft {

/// The index of a type in cl_khr_unified_svm.
enum class SvmType : cl_uint { CoarseGrain, FineGrain, Device, Host, Shared, System };

inline constexpr cl_svm_capabilities_khr everyAccess =
    CL_SVM_TYPE_MACRO_SYSTEM_KHR &
    ~(CL_SVM_CAPABILITY_SYSTEM_ALLOCATED_KHR | CL_SVM_CAPABILITY_DEVICE_UNASSOCIATED_KHR);

inline constexpr std::array<cl_svm_capabilities_khr, 6> svmTypes{
    CL_SVM_TYPE_MACRO_COARSE_GRAIN_BUFFER_KHR | CL_SVM_CAPABILITY_INDIRECT_ACCESS_KHR,
    CL_SVM_TYPE_MACRO_FINE_GRAIN_BUFFER_KHR | everyAccess,
    CL_SVM_TYPE_MACRO_DEVICE_KHR | CL_SVM_CAPABILITY_CONTEXT_ACCESS_KHR,
    CL_SVM_TYPE_MACRO_HOST_KHR | everyAccess,
    CL_SVM_TYPE_MACRO_SINGLE_DEVICE_SHARED_KHR | everyAccess,
    CL_SVM_TYPE_MACRO_SYSTEM_KHR,
};

/// Every entry of the address map is one.
class Allocation final : public Memory {
 public:
  struct Traits {
    SvmType type;
    Ref<Device> device;
    cl_svm_alloc_access_flags_khr access = 0;
    cl_mem_alloc_flags_intel intelFlags = 0;
  };

  /// Enters a new allocation in the map, and returns its address. `alignment` is zero or a power of two.
  static void* create(Context& context, size_t size, size_t alignment, Traits traits,
                      std::vector<cl_svm_alloc_properties_khr> properties = {});
  /// The allocation of this context that `address` points into, or null.
  static Ref<Allocation> find(const Context& context, const void* address);
  /// Throws CL_INVALID_VALUE unless `address` is null or begins an allocation of this context.
  static void free(const Context& context, const void* address);

  Allocation(Context& context, Description description, Traits given)
      : Memory(context, std::move(description), nullptr), traits(std::move(given)) {}

  const Traits traits;
};

/// Any memory of the process will do. What is known to be an allocation is checked, and kept alive.
Place checkedSharedRange(const void* address, size_t size);

/// Zero, or a power of two that memory can be aligned to.
bool isAlignment(size_t alignment);

}  // namespace weft
