// Judges what the checker prints about a case.
#pragma once

#include "tests/random_kernels/runner/device.h"

namespace weft::fuzz {

/// The kind of finding for each Fault.
constexpr std::array<std::string_view, 4> findingKinds{"race", "out-of-bounds", "uninitialized", "divergent-barrier"};

/// Such as "race or divergent-barrier".
std::string kindsOf(const std::set<Fault>& faults);

/// `output` is what the driver has printed, followed by the verdict on the results. Returns what went wrong, or
/// nothing if nothing did.
std::string judgeFindings(const Case& tested, const std::string& output);

}  // namespace weft::fuzz
