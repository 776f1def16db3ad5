// The form of a function that the analyses need. A stage that changes control flow restores it.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

void unifyReturns(Function& function) {
  SmallVector<Instruction*> ends;
  for (BasicBlock& block : function)
    if (isa<ReturnInst, UnreachableInst>(block.getTerminator())) ends.push_back(block.getTerminator());
  if (ends.empty() || (ends.size() == 1 && isa<ReturnInst>(ends[0]))) return;
  auto* exit = BasicBlock::Create(function.getContext(), "return", &function);
  IRBuilder<>(exit).CreateRetVoid();
  for (Instruction* end : ends) {
    IRBuilder<>(end).CreateBr(exit);
    end->eraseFromParent();
  }
}

/// LLVM 22's pass loses a phi's value where one branch leads to two entries of a cycle, which split edges rule out.
void makeReducible(Function& function, Optimizer& optimizer) {
  const DominatorTree dominators(function);
  ReversePostOrderTraversal<const Function*> order(&function);
  if (containsIrreducibleCFG<const BasicBlock*>(order, LoopInfo(dominators)))
    optimizer.run(function, "break-crit-edges,fix-irreducible");
}

}  // namespace

void canonicalize(Function& function, Optimizer& optimizer) {
  optimizer.run(function, "lower-switch");
  removeUnreachableBlocks(function);
  for (BasicBlock& block : function) ConstantFoldTerminator(&block);
  removeUnreachableBlocks(function);
  unifyReturns(function);
  for (Instruction& instruction : make_early_inc_range(instructions(function)))
    if (auto* disguised = dyn_cast<PossiblyDisjointInst>(&instruction); disguised && disguised->isDisjoint())
      ReplaceInstWithInst(disguised, BinaryOperator::CreateNSWAdd(disguised->getOperand(0), disguised->getOperand(1)));
  makeReducible(function, optimizer);
  optimizer.run(function, "dce,loop-simplify,lcssa");
}

}  // namespace weft::compiler
