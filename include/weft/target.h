#pragma once

#include <array>
#include <string>
#include <string_view>

#include "weft/launch_facts.h"

namespace weft {

/// The machine to make code for: the CPU named `cpu`, less any feature that this host lacks. With no name, or one
/// that LLVM does not know, it is the host itself.
Target chooseTarget(std::string_view cpu, uint32_t vectorWidth);

/// AT_HWCAP and AT_HWCAP2 of Linux's auxiliary vector.
using ArmCapabilities = std::array<uint64_t, 2>;
inline constexpr ArmCapabilities allArmCapabilities{UINT64_MAX, UINT64_MAX};

/// Each extension of AArch64 that kernels may use, marked with whether the host and the CPU named `cpu` both have it.
/// With no name, or one that LLVM does not know, the host alone decides.
std::string armFeatures(std::string_view cpu, const ArmCapabilities& host);

}  // namespace weft
