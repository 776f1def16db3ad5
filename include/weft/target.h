#pragma once

#include <string_view>

#include "weft/launch_facts.h"

namespace weft {

/// The machine to make code for: the CPU named `cpu`, less any feature that this host lacks. With no name, or one
/// that LLVM does not know, it is the host itself.
Target chooseTarget(std::string_view cpu, uint32_t vectorWidth);

}  // namespace weft
