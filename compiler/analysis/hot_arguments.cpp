#include "compiler/analysis/hot_arguments.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "compiler/ir/item_function.h"

namespace weft::compiler {
using namespace llvm;

void findLoopsAndHotArguments(Function& item, CodeInfo& info) {
  const LoopInfo loops{DominatorTree(item)};
  const auto hasLoop = [](Function& function) {
    const bool counts = !function.isDeclaration() && !function.hasFnAttribute(Attribute::Cold);
    return counts && !LoopInfo(DominatorTree(function)).empty();
  };
  info.hasLoops = any_of(*item.getParent(), hasLoop);

  SetVector<const Value*> deciding;
  for (const Instruction& instruction : instructions(item)) {
    const Loop* loop = loops.getLoopFor(instruction.getParent());
    if (instruction.isIntDivRem()) deciding.insert(instruction.getOperand(1));
    if (instruction.isTerminator() && loop && loop->isLoopExiting(instruction.getParent()))
      deciding.insert(&instruction);
  }
  for (size_t index = 0; index < deciding.size(); ++index) {
    const Value* value = deciding[index];
    const auto* argument = dyn_cast<Argument>(value);
    if (argument && argument->getArgNo() >= indexOf(Context::Count))
      info.hotArguments.push_back(argument->getArgNo() - indexOf(Context::Count));
    if (const auto* instruction = dyn_cast<Instruction>(value))
      for (const Value* operand : instruction->operands())
        if (operand->getType()->isIntegerTy()) deciding.insert(operand);
  }
  sort(info.hotArguments);
}

}  // namespace weft::compiler
