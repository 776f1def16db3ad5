#include "compiler/checks/subroutine_signatures.h"

#include "compiler/checks/provenance.h"
#include "compiler/checks/shadow_types.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

constexpr char ownCountAttribute[] = "weft-own-parameters";

FunctionType* extendedType(const Function& function) {
  LLVMContext& context = function.getContext();
  SmallVector<Type*> types(function.getFunctionType()->params());
  types.append(static_cast<unsigned>(Ambient::Count), Type::getInt64Ty(context));
  for (Type* type : function.getFunctionType()->params()) {
    types.push_back(shadowTypeOf(type));
    if (type->isPointerTy()) append_range(types, Provenance::typesFor(type));
  }
  Type* result = function.getReturnType();
  return FunctionType::get(result->isVoidTy() ? result : StructType::get(result, shadowTypeOf(result)), types, false);
}

}  // namespace

Signature::Signature(const Function& subroutine)
    : ownCount_(subroutine.getFnAttributeAsParsedInteger(ownCountAttribute)) {
  unsigned next = indexOf(Ambient::Count);
  for (const Type* type : subroutine.getFunctionType()->params().take_front(ownCount_)) {
    shadows_.push_back(next);
    next += 1 + (type->isPointerTy() ? Provenance::PartCount : 0);
  }
}

void Signature::extend(Function& old) {
  Function& function = *Function::Create(extendedType(old), old.getLinkage(), "", old.getParent());
  function.addFnAttrs(AttrBuilder(old.getContext(), old.getAttributes().getFnAttrs()));
  function.removeFnAttr(Attribute::Memory);
  function.addFnAttr(ownCountAttribute, std::to_string(old.arg_size()));
  function.takeName(&old);
  function.setSubprogram(old.getSubprogram());
  function.splice(function.end(), &old);
  for (auto [before, after] : zip_first(old.args(), function.args())) {
    after.takeName(&before);
    before.replaceAllUsesWith(&after);
  }
  for (BasicBlock& block : function)
    if (auto* exit = dyn_cast<ReturnInst>(block.getTerminator()); exit && exit->getReturnValue())
      exit->setOperand(0, IRBuilder<>(exit).CreateInsertValue(Constant::getNullValue(function.getReturnType()),
                                                              exit->getReturnValue(), 0));

  for (User* user : make_early_inc_range(old.users())) {
    auto* call = cast<CallInst>(user);
    SmallVector<Value*> arguments(call->args());
    for (const Argument& added : drop_begin(function.args(), arguments.size()))
      arguments.push_back(PoisonValue::get(added.getType()));
    IRBuilder<> builder(call);
    Value* result = builder.CreateCall(&function, arguments);
    if (!call->use_empty()) call->replaceAllUsesWith(builder.CreateExtractValue(result, 0));
    call->eraseFromParent();
  }
  old.eraseFromParent();
}

}  // namespace weft::compiler::checks
