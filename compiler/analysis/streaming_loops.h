// Loops that can be vectorized along their own iterations, which suits kernels that were written for CPUs.
#pragma once

#include <optional>

#include <llvm/Analysis/LoopInfo.h>

namespace weft::compiler {

/// The bytes by which an address moves in each iteration, or the step of an integer, if that is a constant. It
/// overlooks wrapping, so it only says what pays.
std::optional<int64_t> stepOf(llvm::Value* value, const llvm::Loop& loop);

/// Whether an innermost loop is counted, walks through memory element by element, and carries nothing but counters and
/// folds of integers. Folding floats in another order would change the result.
bool isStreaming(const llvm::Loop& loop);

}  // namespace weft::compiler
