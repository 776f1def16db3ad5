// Gives addresses to the placeholders. What goes on the stack is placed before the clean-up, which may promote it to
// registers. What goes in the worker's arenas is placed after, since LLVM knows more about separate variables than
// about offsets from one pointer.

#include <llvm/IR/ReplaceConstant.h>

#include "compiler/abi/abi.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/control_flow.h"
#include "compiler/ir/placeholders.h"
#include "compiler/kernel/emitted.h"
#include "compiler/target/budgets.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// The padded number of work-items is a multiple of this.
constexpr uint64_t itemGranule = 16;

/// Each function that uses the variable, with its uses.
MapVector<Function*, SmallVector<Use*>> usesByFunction(GlobalVariable& variable) {
  variable.removeDeadConstantUsers();
  convertUsersOfConstantsToInstructions(&variable);
  MapVector<Function*, SmallVector<Use*>> uses;
  for (Use& use : variable.uses()) uses[cast<Instruction>(use.getUser())->getFunction()].push_back(&use);
  return uses;
}

/// A place in one of the worker's arenas.
struct Place {
  uint64_t arena;  ///< The offset of its address in Worker.
  uint64_t offset;
  uint64_t offsetPerItem = 0;
};

/// A function that runs on a fiber has no such argument, and asks.
Value* recordOf(IRBuilderBase& builder, Argument* (*argumentOf)(const Function&), StringRef query) {
  Function& function = *builder.GetInsertBlock()->getParent();
  if (function.hasFnAttribute(emittedAttribute)) return argumentOf(function);
  return builder.CreateCall(function.getParent()->getOrInsertFunction(query, builder.getPtrTy(GlobalSpace)));
}

void moveTo(GlobalVariable& variable, const Place& place, const ItemSpace& space) {
  for (const auto& [function, uses] : usesByFunction(variable)) {
    IRBuilder<> builder(&function->getEntryBlock(), function->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value* offset = builder.getInt64(place.offset);
    if (place.offsetPerItem) {
      Value* items = space.paddedItemCount(builder, recordOf(builder, launchOf, "__weft_launch"));
      offset = builder.CreateAdd(builder.CreateMul(items, builder.getInt64(place.offsetPerItem)), offset);
    }
    Value* worker = recordOf(builder, workerOf, "__weft_worker");
    Value* arena = builder.CreateIntToPtr(loadField(builder, worker, place.arena), variable.getType());
    Value* address = builder.CreatePtrAdd(arena, offset);
    for (Use* use : uses) use->set(address);
  }
  variable.eraseFromParent();
}

void placeScratch(Compilation& compilation) {
  constexpr uint64_t arena = offsetof(weft::Worker, scratchBegin);
  CodeInfo& info = compilation.info;
  for (const auto& [kind, variable, bytes] : placeholdersOf(compilation.module)) {
    if (kind != Placeholder::Kind::Private && kind != Placeholder::Kind::Shared) continue;
    const uint64_t offset = alignTo(info.scratchBytes, variable->getPointerAlignment(variable->getDataLayout()));
    info.scratchBytes = offset + bytes;
    moveTo(*variable, {arena, offset}, compilation.space);
  }
  info.scratchBytes = alignTo(info.scratchBytes, WEFT_ARENA_ALIGNMENT);
  for (const auto& [kind, variable, bytes] : placeholdersOf(compilation.module)) {
    if (kind != Placeholder::Kind::PerItem) continue;
    const uint64_t alignment = std::max<uint64_t>(variable->getAlign().valueOrOne().value(), 64);
    const uint64_t offset = alignTo(info.scratchBytesPerItem, alignment / itemGranule);
    info.scratchBytesPerItem = offset + bytes;
    moveTo(*variable, {arena, info.scratchBytes, offset}, compilation.space);
  }
}

/// Returns the bytes that they take.
uint64_t placeLocalVariables(Compilation& compilation) {
  std::vector<Placeholder> variables = placeholdersOf(compilation.module);
  erase_if(variables, [](const Placeholder& each) { return each.kind != Placeholder::Kind::Local; });
  sort(variables,
       [](const Placeholder& a, const Placeholder& b) { return *a.variable->getAlign() > *b.variable->getAlign(); });
  uint64_t end = 0;
  for (const auto& [kind, variable, bytes] : variables) {
    const uint64_t offset = alignTo(end, *variable->getAlign());
    end = offset + bytes;
    moveTo(*variable, {offsetof(weft::Worker, localBegin), offset}, compilation.space);
  }
  return end;
}

}  // namespace

void placeOnStack(Compilation& compilation) {
  uint64_t used = 0;
  for (const Placeholder& placeholder : placeholdersOf(compilation.module)) {
    if (placeholder.kind == Placeholder::Kind::PerItem || placeholder.kind == Placeholder::Kind::Local) continue;
    if (placeholder.kind == Placeholder::Kind::Private && used + placeholder.bytes > budget::privateArraysOnStack)
      continue;
    GlobalVariable& variable = *placeholder.variable;
    const auto uses = usesByFunction(variable);
    if (uses.size() > 1) {
      // A snapshot stays the same within its region only.
      for (User* user : variable.users()) cast<Instruction>(user)->setMetadata(LLVMContext::MD_invariant_load, nullptr);
      continue;
    }
    if (!uses.empty()) {
      used += placeholder.bytes;
      AllocaInst* slot = createEntryAlloca(*uses.front().first, variable.getValueType(), variable.getName());
      slot->setAlignment(std::max(slot->getAlign(), variable.getAlign().valueOrOne()));
      variable.replaceAllUsesWith(slot);
    }
    variable.eraseFromParent();
  }
}

Error placeInArenas(Compilation& compilation) {
  placeScratch(compilation);
  const uint64_t localBytes = placeLocalVariables(compilation);
  if (localBytes > compilation.job.kernel.localBytes)
    return createStringError("the kernel's local variables take more room than its manifest says");
  return Error::success();
}

}  // namespace weft::compiler
