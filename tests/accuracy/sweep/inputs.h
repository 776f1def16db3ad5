#pragma once

#include <cstdint>
#include <vector>

#include "tests/accuracy/sweep/functions.h"

namespace weft::accuracy {

/// Every combination of special values, then `count` seeded random inputs that crowd where math functions go wrong.
/// If `count` allows, a function of one half gets every half. Inputs outside the function's domain are left out.
std::vector<Arguments> sampleInputs(const Function& function, const Format& real, size_t count, uint64_t seed);

/// The same, with about half of the real arguments replaced by denormals and by numbers just above them.
std::vector<Arguments> tinyInputs(const Function& function, const Format& real, size_t count, uint64_t seed);

}  // namespace weft::accuracy
