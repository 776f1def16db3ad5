// Adds the function that the runtime calls. It unpacks the argument block and calls the group function.

#include "compiler/abi/abi.h"
#include "compiler/ir/control_flow.h"
#include "compiler/kernel/emitted.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Drops what no code refers to, and hides the rest, even from the calls of `memcpy` that the code generator makes.
void internalize(Module& module, Optimizer& optimizer) {
  for (GlobalObject& object : module.global_objects()) {
    object.setComdat(nullptr);
    if (!object.isDeclaration() && object.getName() != kernelEntrySymbol)
      object.setLinkage(GlobalValue::PrivateLinkage);
  }
  optimizer.removeDeadFunctionsAndArguments(module);
}

}  // namespace

Value* unpackArgument(IRBuilderBase& builder, const ArgumentManifest& manifest, const Argument& parameter, Value* block,
                      Value* worker) {
  Value* address = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), block, manifest.offset);
  Type* type = parameter.getType();
  if (manifest.kind == ArgumentKind::Local) {
    Value* arena = builder.CreateIntToPtr(loadField(builder, worker, offsetof(weft::Worker, localBegin)), type);
    return builder.CreatePtrAdd(arena, builder.CreateAlignedLoad(builder.getInt64Ty(), address, Align(1)));
  }
  if (manifest.kind != ArgumentKind::Value || !type->isPointerTy())
    return builder.CreateAlignedLoad(type, address, Align(1));
  AllocaInst* record = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), manifest.size));
  record->setAlignment(parameter.getParamAlign().valueOrOne());
  builder.CreateMemCpy(record, record->getAlign(), address, Align(1), manifest.size);
  return record;
}

void addEntryPoint(Compilation& compilation) {
  Function& groups = *compilation.module.getFunction(groupFunctionName);
  if (GlobalValue* namesake = compilation.module.getNamedValue(kernelEntrySymbol)) namesake->setName("");
  IRBuilder<> builder(groups.getContext());
  SmallVector<Type*> types{builder.getPtrTy()};
  append_range(types, groups.getFunctionType()->params().take_front(KernelArguments));
  Function* entry = Function::Create(FunctionType::get(groups.getReturnType(), types, false),
                                     GlobalValue::ExternalLinkage, kernelEntrySymbol, compilation.module);
  compilation.retarget(*entry);
  entry->addFnAttr("stackrealign");  // To the module's alignment, which the caller knows nothing of.
  builder.SetInsertPoint(BasicBlock::Create(builder.getContext(), "entry", entry));

  Values arguments(make_pointer_range(drop_begin(entry->args())));
  for (auto [manifest, parameter] :
       zip_equal(compilation.job.kernel.arguments, drop_begin(groups.args(), KernelArguments)))
    arguments.push_back(unpackArgument(builder, manifest, parameter, entry->getArg(0), arguments[WorkerArgument]));
  builder.CreateRet(builder.CreateCall(&groups, arguments));
  internalize(compilation.module, compilation.optimizer);
}

}  // namespace weft::compiler
