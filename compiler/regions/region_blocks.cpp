#include "compiler/regions/region_blocks.h"

#include <llvm/IR/CFG.h>

namespace weft::compiler {
using namespace llvm;

RegionBlocks::RegionBlocks(BasicBlock* start, ArrayRef<BasicBlock*> afterBarriers, const Loop* peeled)
    : peeled_(peeled) {
  nodes_.insert({start, nullptr});
  for (size_t index = 0; index < nodes_.size(); ++index)
    for (BasicBlock* next : successors(nodes_[index].first)) {
      if (const auto* barrier = find(afterBarriers, next); barrier != afterBarriers.end())
        exits_.insert(barrier - afterBarriers.begin());
      else
        nodes_.insert(successor(nodes_[index], next));
    }
}

RegionBlocks::Node RegionBlocks::successor(Node from, BasicBlock* next) const {
  if (from.second && from.second->contains(next)) return {next, from.second};
  const Loop* repeated = peeled_;
  while (repeated && repeated->getHeader() != next) repeated = repeated->getParentLoop();
  return {next, repeated};
}

}  // namespace weft::compiler
