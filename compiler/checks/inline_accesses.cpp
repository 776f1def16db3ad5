#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

#include "compiler/checks/markers.h"
#include "compiler/checks/preparation.h"
#include "compiler/ir/annotations.h"
#include "compiler/lowering/lowering.h"
#include "compiler/portable/mangled_name.h"
#include "compiler/target/budgets.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

/// Images, samplers and events are pointers in the IR, but not in a symbol.
bool takesPointer(const Function& builtin) {
  const StringRef parameters = MangledName::split(builtin.getName()).parameters;
  return parameters.empty() ? any_of(builtin.getFunctionType()->params(), std::mem_fn(&Type::isPointerTy))
                            : parameters.contains('P');
}

bool staysCall(const Function& function) { return !function.hasMetadata(programMetadata) && !takesPointer(function); }

/// Only the kernel keeps the time of the race check, and no subroutine tells where the pointer came from that it
/// returns.
bool needsKernel(const Instruction& instruction) {
  if (const auto* exit = dyn_cast<ReturnInst>(&instruction))
    return exit->getReturnValue() && exit->getReturnValue()->getType()->isPointerTy();
  return instruction.isAtomic() || markerOf(instruction) >= Marker::Arrive;
}

unsigned sizeWithChecks(const Instruction& instruction) {
  const Value* pointer = getLoadStorePointerOperand(&instruction);
  return pointer && !isa<AllocaInst>(pointer->stripInBoundsConstantOffsets()) ? budget::checkedAccess : 1;
}

/// In the builtin itself, all that is known of a copy's length comes from the size of its elements.
void markAsynchronous(Function& copy) {
  const DataLayout& layout = copy.getDataLayout();
  for (Instruction& each : instructions(copy)) {
    const auto* bytes = dyn_cast<MemIntrinsic>(&each);
    if (!bytes && !isa<LoadInst, StoreInst>(each)) continue;
    const unsigned zeros = bytes ? computeKnownBits(bytes->getLength(), layout).countMinTrailingZeros()
                                 : countr_zero(layout.getTypeStoreSize(getLoadStoreType(&each)).getFixedValue());
    setNumber(each, alignmentMetadata, 1 << std::min(zeros, 2u));
    mark(each, asynchronousMetadata);
    // Vectors of three take their padding along.
    if (copy.getName().contains("Dv3_")) setNumber(each, significantMetadata, 0);
  }
}

bool holdsPointer(const Type* type) { return type->isPointerTy() || any_of(type->subtypes(), holdsPointer); }

/// LLVM would drop an access outside the variable, and split a copy of it, padding and all, into plain stores.
bool maySplit(AllocaInst& variable) {
  const DataLayout& layout = variable.getDataLayout();
  const uint64_t size = *variable.getAllocationSize(layout);
  SmallVector<Value*> pointers{&variable};
  while (!pointers.empty())
    for (Value* pointer = pointers.pop_back_val(); Use& use : pointer->uses()) {
      auto* user = cast<Instruction>(use.getUser());
      int64_t offset = 0;
      if (GetPointerBaseWithConstantOffset(pointer, offset, layout) != &variable) return false;
      if (isa<GetElementPtrInst, AddrSpaceCastInst>(user)) pointers.push_back(user);
      const auto* copy = dyn_cast<MemTransferInst>(user);
      if (copy && (copy->getDestAddressSpace() != PrivateSpace || copy->getSourceAddressSpace() != PrivateSpace))
        return false;
      if (getLoadStorePointerOperand(user) == pointer &&
          (offset < 0 || offset + layout.getTypeStoreSize(getLoadStoreType(user)) > size))
        return false;
    }
  return true;
}

}  // namespace

void inlineAccesses(Compilation& compilation) {
  for (Function& function : compilation.module)
    if (!function.hasMetadata(programMetadata) &&
        MangledName::split(function.getName()).name.starts_with("async_work_group_"))
      markAsynchronous(function);
  inlineUnoptimized(compilation, {staysCall, needsKernel, sizeWithChecks});
}

// A fill stands in for the marker, so that whatever becomes of the variable begins uninitialized.
void promoteRecords(Function& function, Optimizer& optimizer) {
  bool found = false;
  for (Instruction& each : make_early_inc_range(instructions(function))) {
    auto* variable = markerOf(each) == Marker::Variable ? dyn_cast<AllocaInst>(each.getOperand(0)) : nullptr;
    if (each.isLifetimeStartOrEnd()) each.eraseFromParent();
    if (!variable || !holdsPointer(variable->getAllocatedType()) || !maySplit(*variable)) continue;
    IRBuilder<> builder(&each);
    builder.CreateMemSet(variable, createMarker(builder, Marker::Unwritten, {}, nameOf(each), builder.getInt8Ty()),
                         *variable->getAllocationSize(function.getDataLayout()), variable->getAlign());
    each.eraseFromParent();
    found = true;
  }
  if (found) optimizer.run(function, "sroa<preserve-cfg>");
}

}  // namespace weft::compiler::checks
