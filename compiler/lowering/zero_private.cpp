// For cl_khr_initialize_memory: every private variable is zero until the program writes it. Clearing the stack would
// not do, since most variables end up in registers. This runs before any optimization has turned a read of an unwritten
// variable into an undefined value.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

void zero(AllocaInst& variable) {
  // The start of a lifetime would make the variable undefined again.
  for (User* user : make_early_inc_range(variable.users()))
    if (auto* marker = dyn_cast<LifetimeIntrinsic>(user)) marker->eraseFromParent();
  Instruction* next = variable.getNextNode();
  while (isa<AllocaInst>(next)) next = next->getNextNode();
  IRBuilder<> builder(next);
  builder.CreateMemSet(&variable, builder.getInt8(0), *variable.getAllocationSize(variable.getDataLayout()),
                       variable.getAlign());
}

}  // namespace

void zeroPrivateMemory(Compilation& compilation) {
  if (!compilation.job.mode.zeroesPrivateMemory) return;
  SmallVector<AllocaInst*> variables;
  for (Function& function : compilation.module)
    for (Instruction& instruction : instructions(function)) {
      if (auto* variable = dyn_cast<AllocaInst>(&instruction); variable && isa<ConstantInt>(variable->getArraySize()))
        variables.push_back(variable);
      // SPIR-V may have been optimized already.
      for (Use& operand : instruction.operands())
        if (isa<UndefValue>(operand)) operand = Constant::getNullValue(operand->getType());
    }
  for (AllocaInst* variable : variables) zero(*variable);
}

}  // namespace weft::compiler
