#include "compiler/kernel/emitted.h"

#include "compiler/ir/control_flow.h"

namespace weft::compiler {
using namespace llvm;

Argument* launchOf(const Function& emitted) {
  return emitted.getArg(emitted.getName() == groupFunctionName ? LaunchArgument : indexOf(Context::Launch));
}

Argument* workerOf(const Function& emitted) {
  return emitted.getArg(emitted.getName() == groupFunctionName ? WorkerArgument : indexOf(Context::Worker));
}

Function& declareEmitted(Compilation& compilation, Type* result, ArrayRef<Type*> parameters, const Twine& name) {
  Function* function = Function::Create(FunctionType::get(result, parameters, false), GlobalValue::PrivateLinkage, name,
                                        compilation.module);
  compilation.retarget(*function);
  function->addFnAttr(emittedAttribute);
  BasicBlock::Create(function->getContext(), "entry", function);
  return *function;
}

void copyParameter(const Argument& from, Argument& to) {
  AttrBuilder attributes(to.getContext(), from.getAttributes());
  to.addAttrs(attributes);
  to.setName(from.getName());
}

void emitOutOfLine(Compilation& compilation, IRBuilderBase& builder, const Function& model, ArrayRef<Value*> arguments,
                   const Twine& name, EmitBody body) {
  Function& function = declareEmitted(compilation, builder.getVoidTy(), model.getFunctionType()->params(), name);
  Values parameters;
  for (auto [argument, original, parameter] : zip_equal(arguments, model.args(), function.args())) {
    copyParameter(original, parameter);
    parameters.push_back(isa<Constant>(argument) ? argument : &parameter);
  }
  IRBuilder<> inner(&function.getEntryBlock());
  body(inner, parameters);
  inner.CreateRetVoid();
  builder.CreateCall(&function, arguments);
}

}  // namespace weft::compiler
