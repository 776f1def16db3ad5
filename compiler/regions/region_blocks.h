// Which blocks a region consists of: those that can be reached from its start without crossing a barrier.
//
// A region that starts inside a loop would turn the loop inside out, and could merge it with the loops around it. Each
// work-item still takes its own path, but work-items meet in other places, and sub-group operations can tell. For them
// the interrupted iteration is peeled: it is finished first, and then leads into a copy of the loop from its header.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>

namespace weft::compiler {

class RegionBlocks {
 public:
  /// A block, and the loop around the start in whose later iterations it runs, or null.
  using Node = std::pair<llvm::BasicBlock*, const llvm::Loop*>;

  /// `peeled` is null, or the innermost loop around the start, which is then peeled with all those around it.
  RegionBlocks(llvm::BasicBlock* start, llvm::ArrayRef<llvm::BasicBlock*> afterBarriers, const llvm::Loop* peeled);

  /// The start comes first.
  llvm::ArrayRef<Node> nodes() const { return nodes_.getArrayRef(); }
  /// The indices of the barriers at which the region may end.
  llvm::ArrayRef<unsigned> exits() const { return exits_.getArrayRef(); }
  Node successor(Node from, llvm::BasicBlock* next) const;

 private:
  const llvm::Loop* peeled_;
  llvm::SetVector<Node> nodes_;
  llvm::SetVector<unsigned> exits_;
};

}  // namespace weft::compiler
