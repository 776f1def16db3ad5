#include "compiler/services/lowerings.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace weft::compiler::services {

using namespace llvm;

CallInst* emitCall(IRBuilder<>& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  const auto types = map_to_vector(arguments, [](Value* argument) { return argument->getType(); });
  Module& module = *builder.GetInsertBlock()->getModule();
  FunctionCallee callee = module.getOrInsertFunction(name, FunctionType::get(result, types, /*isVarArg=*/false));
  cast<Function>(callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst* call = builder.CreateCall(callee, arguments);
  call->setCallingConv(CallingConv::SPIR_FUNC);
  call->setDoesNotThrow();
  return call;
}

Value* emitLaunch(IRBuilder<>& builder) {
  return emitCall(builder, "__weft_launch", builder.getPtrTy(GlobalSpace), {});
}

GlobalVariable* addConstant(Module& module, Constant* value, const Twine& name) {
  auto* constant = new GlobalVariable(module, value->getType(), /*isConstant=*/true, GlobalValue::PrivateLinkage, value,
                                      name, nullptr, GlobalValue::NotThreadLocal, ConstantSpace);
  constant->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  return constant;
}

SmallVector<CallInst*> callsOf(Function& function) {
  SmallVector<CallInst*> calls;
  for (Use& use : function.uses())
    if (auto* call = dyn_cast<CallInst>(use.getUser()); call && call->isCallee(&use)) calls.push_back(call);
  return calls;
}

}  // namespace weft::compiler::services
