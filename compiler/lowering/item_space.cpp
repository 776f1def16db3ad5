// Decides what the loops over the work-items will count: the ids of one group, its linear ids, or a tile of many
// groups.
//
// Groups that are too small for a vector are fused, so that the lanes span several. That is legal if their work-items
// share nothing and wait for no other. A group of one work-item shares nothing even with local memory and barriers.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>

#include "compiler/analysis/locks.h"
#include "compiler/ir/placeholders.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"
#include "compiler/target/budgets.h"
#include "compiler/target/estimates.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Lanes span rows if a sub-group does, or if no dimension is long.
bool isBetterFlattened(const ItemSpace& space, const Function& kernel) {
  const auto [x, y, z] = space.localSize;
  if (y == 1 && z == 1) return false;
  if (hasSubGroupOperations(kernel)) return x == 0 || x % space.lockStepSize != 0;
  return space.isKnown() && std::max({x, y, z}) < shortestLongDimension;
}

bool isLocal(const ArgumentManifest& argument) { return argument.kind == ArgumentKind::Local; }

bool hasLocalMemory(const KernelManifest& kernel) {
  return kernel.localBytes != 0 || any_of(kernel.arguments, isLocal);
}

bool mayGiveEachLaneLocalMemory(const Compilation& compilation) {
  const auto isOverAligned = [](const Placeholder& each) {
    return each.variable->getAlign().valueOrOne() > localStrideMultiple;
  };
  // The rare paths of math functions use no local memory.
  const auto hasCode = [](const Function& each) {
    return !each.isDeclaration() && !each.getName().starts_with("__weft_");
  };
  return none_of(placeholdersOf(compilation.module), isOverAligned) && count_if(compilation.module, hasCode) == 1;
}

bool mayFuseGroups(const Compilation& compilation) {
  const auto [x, y, z] = compilation.facts().localSize;
  const uint32_t items = x * y * z;
  if (items == 0 || items >= shortestLongDimension || compilation.effort == Effort::Unoptimized) return false;
  if (compilation.job.mode.checks.any()) return false;
  if (hasLocalMemory(compilation.job.kernel) && (items > 1 || !mayGiveEachLaneLocalMemory(compilation))) return false;
  const auto involvesOthers = [&](const Instruction& each) {
    const Primitive primitive = primitiveCalledBy(each);
    if (isBarrier(each)) return items > 1;
    return maySynchronize(each) || isSubGroupOperation(primitive) || primitive == Primitive::GroupScratch;
  };
  return none_of(compilation.module, [&](const Function& each) { return any_of(instructions(each), involvesOthers); });
}

}  // namespace

void chooseItemSpace(Compilation& compilation) {
  ItemSpace& space = compilation.space;
  CodeInfo& info = compilation.info;
  const LaunchFacts& facts = compilation.facts();
  const bool mayFuse = mayFuseGroups(compilation);
  info.gainsFromFusing =
      mayFuse && compilation.plan.fusesGroups.value_or(compilation.module.getInstructionCount() <= budget::fusedKernel);
  info.fusesGroups = space.fusesGroups = facts.fusibleGroups && info.gainsFromFusing;
  if (facts.fusibleGroups && mayFuse)
    compilation.offer(&Plan::fusesGroups, !space.fusesGroups,
                      space.fusesGroups ? estimate::promiseOfParting : estimate::promiseOfFusing);
  if (facts.wholeTiles && !hasSubGroupOperations(compilation.kernel()))
    info.laneGrid[0] = space.extentMultiple = tileMultiple;
  space.settle();
  space.flattened = isBetterFlattened(space, compilation.kernel());
}

void partFusedGroups(Compilation& compilation) {
  Function& item = compilation.item();
  for (Instruction& each : make_early_inc_range(instructions(item)))
    if (isBarrier(each)) each.eraseFromParent();
  if (!hasLocalMemory(compilation.job.kernel)) return;

  SmallVector<Value*> objects;
  for (auto [index, argument] : enumerate(compilation.job.kernel.arguments))
    if (isLocal(argument)) objects.push_back(contextArgument(item, Context::Count, index));
  for (const Placeholder& placeholder : placeholdersOf(compilation.module)) {
    convertUsersOfConstantsToInstructions(placeholder.variable);
    placeholder.variable->addAttribute(perLaneAttribute);
    objects.push_back(placeholder.variable);
  }
  IRBuilder<> builder(&item.getEntryBlock(), item.getEntryBlock().begin());
  Value* stride =
      loadField(builder, contextArgument(item, Context::Launch), offsetof(weft::Launch, localStride), smallObjectLimit);
  Value* offset =
      builder.CreateMul(builder.CreateZExt(contextArgument(item, Context::Lane), stride->getType()), stride);
  for (Value* object : objects) {
    Value* own = builder.Insert(GetElementPtrInst::Create(builder.getInt8Ty(), object, offset));
    object->replaceUsesWithIf(own,
                              [&](const Use& use) { return use.getUser() != own && isa<Instruction>(use.getUser()); });
  }
}

}  // namespace weft::compiler
