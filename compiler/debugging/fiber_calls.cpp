#include "compiler/debugging/fiber_calls.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {
using namespace llvm;

CallInst* callHost(IRBuilderBase& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  const auto types = map_to_vector(arguments, [](const Value* each) { return each->getType(); });
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(module.getOrInsertFunction(name, FunctionType::get(result, types, false)), arguments);
}

Instruction* workItemOf(Function& function) {
  constexpr StringLiteral name = "__weft_host_work_item";
  BasicBlock& entry = function.getEntryBlock();
  for (Instruction& instruction : entry)
    if (auto* call = dyn_cast<CallInst>(&instruction); call && call->getCalledOperand()->getName() == name) {
      if (call != &entry.front()) call->moveBefore(entry.begin());
      return call;
    }
  IRBuilder<> builder(&entry, entry.begin());
  builder.SetCurrentDebugLocation({});  // It is part of the prologue.
  return callHost(builder, name, builder.getPtrTy());
}

Value* workItemField(IRBuilderBase& builder, uint64_t offset) {
  return builder.CreatePtrAdd(workItemOf(*builder.GetInsertBlock()->getParent()), builder.getInt64(offset));
}

}  // namespace weft::compiler
