#include "compiler/spirv/only_read.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/ir/calls.h"
#include "compiler/portable/mangled_name.h"

namespace weft::compiler::spirv {
namespace {

using namespace llvm;
using Pointers = SmallSetVector<const Value*, 16>;

bool reads(const Use& use) {
  if (const auto* copy = dyn_cast<MemTransferInst>(use.getUser())) return &use == &copy->getRawSourceUse();
  if (const auto* call = dyn_cast<CallInst>(use.getUser()))
    return MangledName::split(call->getCalledOperand()->getName()).name.starts_with("vload");
  return isa<LoadInst, ICmpInst>(use.getUser());
}

/// Adds the values that the pointer becomes through this use. Returns false if it cannot be followed.
bool follow(const Use& use, Pointers& pointers) {
  const User* user = use.getUser();
  if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(user)) {
    pointers.insert(user);
    return true;
  }
  if (const Function* callee = definedCalleeOf(*user)) {
    pointers.insert(callee->getArg(use.getOperandNo()));
    return true;
  }
  // Unoptimized code keeps every parameter in a variable.
  const auto* store = dyn_cast<StoreInst>(user);
  const auto* variable = store ? dyn_cast<AllocaInst>(store->getPointerOperand()) : nullptr;
  if (!variable || !isAllocaPromotable(variable)) return false;
  for (const User* access : variable->users())
    if (isa<LoadInst>(access)) pointers.insert(access);
  return true;
}

}  // namespace

bool isOnlyRead(const Value& pointer) {
  Pointers pointers;
  pointers.insert(&pointer);
  for (size_t next = 0; next < pointers.size(); ++next)
    for (const Use& use : pointers[next]->uses())
      if (!follow(use, pointers) && !reads(use)) return false;
  return true;
}

}  // namespace weft::compiler::spirv
