// What follows when work-items take different ways at a branch: where they meet again, and which loops they leave at
// different times.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "compiler/analysis/block_order.h"

namespace weft::compiler {

class Divergence {
 public:
  explicit Divergence(const BlockOrder& order) : order_(order) {}

  /// Returns whether this is news.
  bool addDivergentBranch(const llvm::BasicBlock& block);

  bool any() const { return !branches_.empty(); }
  bool hasDivergentBranch(const llvm::BasicBlock& block) const { return branches_.contains(&block); }
  bool isDivergent(const llvm::Loop& loop) const { return loops_.contains(&loop); }
  /// Work-items arrive by different edges, or in different iterations.
  bool isJoin(const llvm::BasicBlock& block) const { return joins_.contains(&block); }
  /// Some work-items may be elsewhere while others are in the block.
  bool isPartial(const llvm::BasicBlock& block) const { return partial_.contains(&block); }
  /// As isPartial, not counting the work-items that have nothing left to do but return.
  bool isApart(const llvm::BasicBlock& block) const { return apart_.contains(&block); }

 private:
  void spread(const llvm::BasicBlock& origin, llvm::ArrayRef<llvm::BasicBlock*> targets);
  void addDivergentLoop(const llvm::Loop& loop);

  const BlockOrder& order_;
  llvm::DenseSet<const llvm::BasicBlock*> branches_, joins_, partial_, apart_;
  llvm::DenseSet<const llvm::Loop*> loops_;
};

}  // namespace weft::compiler
