// How often a block runs, guessed without a profile.
#pragma once

#include <cmath>

#include <llvm/Analysis/LoopInfo.h>

namespace weft::compiler {

inline double frequencyOf(const llvm::BasicBlock& block, const llvm::LoopInfo& loops) {
  constexpr double assumedTripCount = 16;
  constexpr unsigned deepestCounted = 4;
  return std::pow(assumedTripCount, std::min(loops.getLoopDepth(&block), deepestCounted));
}

}  // namespace weft::compiler
