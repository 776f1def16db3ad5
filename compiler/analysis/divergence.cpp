#include "compiler/analysis/divergence.h"

#include <map>

namespace weft::compiler {
using namespace llvm;

bool Divergence::addDivergentBranch(const BasicBlock& block) {
  if (!branches_.insert(&block).second) return false;
  spread(block, to_vector(successors(const_cast<BasicBlock*>(&block))));
  return true;
}

void Divergence::addDivergentLoop(const Loop& loop) {
  if (!loops_.insert(&loop).second) return;
  partial_.insert_range(loop.blocks());
  apart_.insert_range(loop.blocks());
  SmallVector<BasicBlock*> exits;
  loop.getUniqueExitBlocks(exits);
  joins_.insert_range(exits);
  spread(*loop.getHeader(), exits);
}

// Each target starts a path with its own label. The paths advance in block order, and a block that two labels reach is
// a join, which starts a new label. All have met when one block is left.
void Divergence::spread(const BasicBlock& origin, ArrayRef<BasicBlock*> targets) {
  std::map<unsigned, const BasicBlock*> labels;
  const auto follow = [&](const BasicBlock& from, const BasicBlock* to, const BasicBlock* label) {
    for (const Loop* loop = order_.loops().getLoopFor(&from); loop && !loop->contains(to); loop = loop->getParentLoop())
      if (loop->contains(&origin)) addDivergentLoop(*loop);
    if (order_.indexOf(to) <= order_.indexOf(&from)) return;
    const BasicBlock*& earlier = labels.try_emplace(order_.indexOf(to), label).first->second;
    if (earlier == label) return;
    joins_.insert(to);
    earlier = to;
  };
  for (const BasicBlock* target : targets) follow(origin, target, target);

  while (labels.size() > 1) {
    const BasicBlock* block = order_.blocks()[labels.begin()->first];
    const BasicBlock* label = labels.begin()->second;
    labels.erase(labels.begin());
    partial_.insert(block);
    if (labels.size() > 1 || !isa<ReturnInst>(order_.blocks()[labels.begin()->first]->front())) apart_.insert(block);
    for (const BasicBlock* next : successors(block)) follow(*block, next, label);
  }
}

}  // namespace weft::compiler
