// Finds the buffers that a kernel only counts into: every use is one kind of relaxed atomic update, whose result is not
// read. No work-item can then tell when the updates arrive, so the runtime may give each thread a copy of its own and
// merge them later. Each update gets a second form without a lock, for the launches in which it does.

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/analysis/locks.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/atomics.h"
#include "compiler/ir/canonical_form.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Each takes a bit of Launch::ownTallies.
constexpr size_t mostTallies = 8;

bool isTallyUpdate(const AtomicRMWInst& update) {
  return update.use_empty() && update.getOrdering() == AtomicOrdering::Monotonic && associativeOperationOf(update) &&
         (update.getType()->isIntegerTy(32) || update.getType()->isIntegerTy(64));
}

/// Empty unless the buffer is a tally.
SmallVector<AtomicRMWInst*> updatesOf(Argument& buffer) {
  SmallVector<AtomicRMWInst*> updates;
  SmallSetVector<Value*, 8> pointers;
  pointers.insert(&buffer);
  for (size_t index = 0; index < pointers.size(); ++index)
    for (User* user : pointers[index]->users()) {
      auto* update = dyn_cast<AtomicRMWInst>(user);
      if (isa<GetElementPtrInst>(user))
        pointers.insert(user);
      else if (update && isTallyUpdate(*update))
        updates.push_back(update);
      else
        return {};
    }
  const auto kinds =
      map_range(updates, [](AtomicRMWInst* each) { return std::pair(associativeOperationOf(*each), each->getType()); });
  return all_equal(kinds) ? updates : SmallVector<AtomicRMWInst*>();
}

void addUnlockedCopy(AtomicRMWInst& update, Value* ownsCopy) {
  Instruction* ifOwned = nullptr;
  Instruction* ifShared = nullptr;
  SplitBlockAndInsertIfThenElse(ownsCopy, &update, &ifOwned, &ifShared);
  auto* unlocked = cast<AtomicRMWInst>(update.clone());
  unlocked->setSyncScopeID(SyncScope::SingleThread);
  unlocked->insertBefore(ifOwned->getIterator());
  update.moveBefore(ifShared->getIterator());
}

}  // namespace

void findTallies(Compilation& compilation) {
  Function& item = compilation.item();
  if (!compilation.facts().disjointBuffers || compilation.job.mode.checks.any()) return;
  std::vector<Tally>& tallies = compilation.info.tallies;
  for (auto [index, manifest] : enumerate(compilation.job.kernel.arguments)) {
    if (manifest.kind != ArgumentKind::Global || tallies.size() == mostTallies) continue;
    const SmallVector<AtomicRMWInst*> updates = updatesOf(*contextArgument(item, Context::Count, index));
    // Whoever the kernel waits for may be watching the count.
    if (updates.empty() || mayWaitForAnotherItem(item, LoopInfo(DominatorTree(item)))) continue;
    IRBuilder<> builder(&item.getEntryBlock(), item.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value* owned = loadField(builder, contextArgument(item, Context::Launch), offsetof(weft::Launch, ownTallies));
    Value* ownsCopy = builder.CreateIsNotNull(builder.CreateAnd(owned, uint64_t{1} << tallies.size()));
    tallies.push_back({static_cast<uint32_t>(index), *associativeOperationOf(*updates[0]),
                       updates[0]->getType()->getIntegerBitWidth() / 8});
    for (AtomicRMWInst* update : updates) addUnlockedCopy(*update, ownsCopy);
  }
  if (!tallies.empty()) canonicalize(item, compilation.optimizer);
}

}  // namespace weft::compiler
