// Runs a math function on the device and measures it.
#pragma once

#include <span>
#include <vector>

#include "tests/accuracy/sweep/error.h"
#include "tests/support/session.h"

namespace weft::accuracy {

/// A kernel that applies the function to `width` elements in each work-item. Its arguments are a buffer for each
/// argument of the function, and one for the results.
test::Kernel buildKernel(const test::Session& session, const Function& function, const Format& real, size_t width = 1);

std::vector<double> evaluate(const test::Session& session, const Function& function, const Format& real,
                             std::span<const Arguments> inputs, size_t width = 1);

WorstCase measure(const test::Session& session, const Function& function, const Format& real,
                  std::span<const Arguments> inputs);

/// Measures a function of one argument on the floats whose bits are a multiple of `stride`.
WorstCase measureEveryFloat(const test::Session& session, const Function& function, uint32_t stride);

}  // namespace weft::accuracy
