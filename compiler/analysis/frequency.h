// How often a block runs, guessed without a profile.
#pragma once

#include <cmath>

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/ProfDataUtils.h>

namespace weft::compiler {

/// Whether the source says that the one branch to this block is hardly ever taken.
inline bool isRare(const llvm::BasicBlock& block) {
  constexpr uint64_t rareOdds = 100;
  const llvm::BasicBlock* from = block.getSinglePredecessor();
  llvm::SmallVector<uint32_t, 2> weights;
  if (!from || !llvm::extractBranchWeights(*from->getTerminator(), weights) || weights.size() != 2) return false;
  const unsigned side = from->getTerminator()->getSuccessor(1) == &block;
  return weights[side] * rareOdds < weights[1 - side];
}

inline double frequencyOf(const llvm::BasicBlock& block, const llvm::LoopInfo& loops) {
  constexpr double assumedTripCount = 16;
  constexpr unsigned deepestCounted = 4;
  if (isRare(block)) return 0;
  return std::pow(assumedTripCount, std::min(loops.getLoopDepth(&block), deepestCounted));
}

}  // namespace weft::compiler
