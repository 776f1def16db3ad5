#include "compiler/frontend/vendor_headers.h"

#include <array>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace weft::compiler {
namespace {

struct VendorHeader {
  llvm::StringRef extension;
  llvm::StringRef prefixes;  ///< Of the names that it declares.
};

constexpr VendorHeader headers[] = {
    {"cl_amd_popcnt", "popcnt"},
    {"cl_amd_printf", "printf"},
    {"cl_arm_controlled_kernel_termination", "arm_terminat ARM_TERMINATION_"},
    {"cl_arm_core_id", "arm_get_core_id"},
    {"cl_ext_atomic_counters_32", "counter32_t"},
    {"cl_ext_atomic_counters_64", "counter64_t"},
    {"cl_img_bitwise_ops", "img_bit_interleave"},
    {"cl_img_matrix_multiply", "img_dot_interleaved img_matmul_"},
    {"cl_img_swap_ops", "img_swap_"},
    {"cl_intel_bfloat16_conversions", "intel_convert_"},
    {"cl_intel_media_block_io", "intel_sub_group_media_block_"},
    {"cl_intel_split_work_group_barrier", "intel_work_group_barrier_"},
};

std::vector<llvm::StringRef> headersWhere(auto isNeeded) {
  std::vector<llvm::StringRef> needed;
  for (const auto& [extension, prefixes] : headers)
    if (llvm::any_of(llvm::split(prefixes, ' '), [&](llvm::StringRef prefix) { return isNeeded(extension, prefix); }))
      needed.push_back(extension);
  return needed;
}

}  // namespace

std::vector<llvm::StringRef> vendorHeadersNamedIn(llvm::StringRef source) {
  return headersWhere([&](llvm::StringRef extension, llvm::StringRef prefix) {
    return source.contains(extension) && source.contains(prefix);
  });
}

std::vector<llvm::StringRef> vendorHeadersMissedIn(llvm::StringRef log) {
  return headersWhere([&](llvm::StringRef, llvm::StringRef prefix) {
    return llvm::any_of(std::array{"undeclared identifier '", "unknown type name '", "undeclared function '"},
                        [&](const char* complaint) { return log.contains(complaint + prefix.str()); });
  });
}

}  // namespace weft::compiler
