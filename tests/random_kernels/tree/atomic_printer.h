#pragma once

#include <string>

#include "tests/random_kernels/tree/program.h"

namespace weft::fuzz {

/// The source of an atomic update, given that of its operands.
std::vector<std::string> linesOfAtomic(const Stmt& stmt, const std::vector<std::string>& operands);

}  // namespace weft::fuzz
