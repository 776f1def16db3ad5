// The form of a function that the analyses need. A stage that changes control flow restores it.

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
  optimizer.run(function, "fix-irreducible,dce,loop-simplify,lcssa");
}

}  // namespace weft::compiler
