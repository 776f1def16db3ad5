#pragma once

#include <span>
#include <string_view>

namespace weft {

struct BuiltInKernel {
  std::string_view name;
  std::string_view source;
};

/// docs/programs.md describes them.
std::span<const BuiltInKernel> builtInKernels();

}  // namespace weft
