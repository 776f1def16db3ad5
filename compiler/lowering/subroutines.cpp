// Gives subroutines the work-item's context, and notes what the analyses must know of them without looking inside.

#include <llvm/IR/InstIterator.h>

#include "compiler/analysis/locks.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/control_flow.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// A wide call has no way to pass a copy, so the subroutine makes its own.
Value* ownCopyOf(Argument& record, Type* type, MaybeAlign alignment) {
  Function& function = *record.getParent();
  AllocaInst* copy = createEntryAlloca(function, type);
  copy->setAlignment(std::max(copy->getAlign(), alignment.valueOrOne()));
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  builder.CreateMemCpy(copy, copy->getAlign(), &record, Align(1), function.getDataLayout().getTypeAllocSize(type));
  return builder.CreatePointerBitCastOrAddrSpaceCast(copy, record.getType());
}

/// The callers must have the context already.
void addContext(Function& old, const Function& item, const Compilation& compilation) {
  const unsigned count = indexOf(Context::Count);
  SmallVector<Type*> types(item.getFunctionType()->params().take_front(count));
  append_range(types, old.getFunctionType()->params());
  Function& function =
      *Function::Create(FunctionType::get(old.getReturnType(), types, false), old.getLinkage(), "", old.getParent());
  compilation.retarget(function);
  function.addFnAttr(subroutineAttribute);
  function.takeName(&old);
  function.setSubprogram(old.getSubprogram());
  function.splice(function.end(), &old);
  for (const Argument& model : make_range(item.arg_begin(), item.arg_begin() + count)) {
    Argument& argument = *function.getArg(model.getArgNo());
    AttrBuilder attributes(item.getContext(), item.getAttributes().getParamAttrs(model.getArgNo()));
    argument.addAttrs(attributes);
    argument.setName(model.getName());
  }
  for (auto [before, after] : zip_equal(old.args(), drop_begin(function.args(), count))) {
    after.takeName(&before);
    Type* record = before.getParamByValType();
    before.replaceAllUsesWith(record ? ownCopyOf(after, record, before.getParamAlign()) : &after);
  }

  for (User* user : make_early_inc_range(old.users())) {
    auto* call = cast<CallInst>(user);
    Values arguments;
    for (const unsigned index : seq(count)) arguments.push_back(call->getFunction()->getArg(index));
    append_range(arguments, call->args());
    call->replaceAllUsesWith(IRBuilder<>(call).CreateCall(&function, arguments));
    call->eraseFromParent();
  }
  old.eraseFromParent();
}

bool isAlwaysInSmallObject(const Argument& parameter) {
  return parameter.getType()->isPointerTy() && all_of(parameter.getParent()->users(), [&](const User* call) {
           return smallObjectOf(cast<CallInst>(call)->getArgOperand(parameter.getArgNo()));
         });
}

}  // namespace

void passContextToSubroutines(Compilation& compilation) {
  Function& item = compilation.item();
  eraseUncalled(item);  // Inlining the kernel drops the calls that its constants rule out.
  const SmallVector<Function*> functions = subroutinesFirst(item);
  for (Function* subroutine : reverse(drop_end(functions))) addContext(*subroutine, item, compilation);
}

void summarizeSubroutines(Function& item) {
  const SmallVector<Function*> functions = subroutinesFirst(item);
  for (Function* subroutine : drop_end(functions)) {
    if (any_of(instructions(*subroutine), maySynchronize)) subroutine->addFnAttr(synchronizesAttribute);
    if (mayWaitForAnotherItem(*subroutine, LoopInfo(DominatorTree(*subroutine)))) subroutine->addFnAttr(waitsAttribute);
  }
  for (Function* subroutine : reverse(drop_end(functions)))
    for (Argument& parameter : drop_begin(subroutine->args(), indexOf(Context::Count)))
      if (isAlwaysInSmallObject(parameter)) parameter.addAttr(Attribute::get(item.getContext(), smallAttribute));
}

}  // namespace weft::compiler
