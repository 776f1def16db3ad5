#pragma once

#include <map>
#include <string>

#include "tests/random_kernels/tree/program.h"

namespace weft::fuzz {

std::string nameOf(const Program& program, int variable);

/// The program in OpenCL C, with a kernel named `test`. Indices may be negative, so the kernel first advances each
/// buffer argument by the number of elements that `elementsBelowZero` gives for it.
std::string sourceOf(const Program& program, const std::map<int, int64_t>& elementsBelowZero);

std::string buildOptionsOf(const Program& program);

}  // namespace weft::fuzz
