#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "weft/debug_info.h"

namespace weft {

/// Adds a kernel's code and lines to this process's jitdump file, from which `perf inject --jit` makes object files.
void addToJitDump(std::span<const std::byte> text, std::string_view kernel, const DebugInfo& debug);

}  // namespace weft
