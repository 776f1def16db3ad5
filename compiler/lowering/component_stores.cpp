// For `v[i].x = 1`, Clang loads the whole vector and stores it back. That would undo what another work-item writes to
// `v[i].y` meanwhile, so only the components that change are stored.

#include <llvm/IR/InstIterator.h>

#include "compiler/ir/address_spaces.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Whether a change leaves each component of its first operand where it is, or replaces it from elsewhere.
bool replacesComponents(const Instruction& change) {
  const auto* shuffle = dyn_cast<ShuffleVectorInst>(&change);
  if (!shuffle) return isa<InsertElementInst>(change);
  const ArrayRef<int> sources = shuffle->getShuffleMask();
  const int count = static_cast<int>(sources.size());
  return !shuffle->changesLength() &&
         all_of(seq(count), [&](int lane) { return sources[lane] == lane || sources[lane] >= count; });
}

void split(StoreInst& store) {
  auto* change = dyn_cast<Instruction>(store.getValueOperand());
  auto* load = change && change->hasOneUse() && replacesComponents(*change) ? dyn_cast<LoadInst>(change->getOperand(0))
                                                                            : nullptr;
  if (!load || !load->hasOneUse() || load->getPointerOperand() != store.getPointerOperand() ||
      !isUnchangedAt(*load, store))
    return;
  Type* element = change->getType()->getScalarType();
  if (element->getScalarSizeInBits() < 8) return;

  IRBuilder<> builder(&store);
  const auto put = [&](Value* value, Value* index) {
    builder.CreateAlignedStore(value, builder.CreateGEP(element, store.getPointerOperand(), index),
                               commonAlignment(store.getAlign(), element->getScalarSizeInBits() / 8),
                               store.isVolatile());
  };
  if (auto* shuffle = dyn_cast<ShuffleVectorInst>(change)) {
    const size_t count = shuffle->getShuffleMask().size();
    for (auto [lane, source] : enumerate(shuffle->getShuffleMask()))
      if (static_cast<size_t>(source) >= count)
        put(builder.CreateExtractElement(shuffle->getOperand(1), source - count), builder.getInt64(lane));
  } else {
    put(change->getOperand(1), builder.CreateZExtOrTrunc(change->getOperand(2), builder.getInt64Ty()));
  }
  for (Instruction* replaced : std::array<Instruction*, 3>{&store, change, load}) replaced->eraseFromParent();
}

}  // namespace

bool isUnchangedAt(LoadInst& load, Instruction& place) {
  return place.getParent() == load.getParent() &&
         none_of(make_range(std::next(load.getIterator()), place.getIterator()),
                 std::mem_fn(&Instruction::mayWriteToMemory));
}

void splitComponentStores(Function& function) {
  for (Instruction& each : make_early_inc_range(instructions(function)))
    if (auto* store = dyn_cast<StoreInst>(&each); store && store->getPointerAddressSpace() != PrivateSpace)
      split(*store);
}

}  // namespace weft::compiler
