// Many work-items raise one flag, as in `*changed = 1`, and each such store takes the flag's cache line from the other
// cores. So a store of a launch's constant to a launch's fixed address is skipped if the value is already there, which
// nobody can tell from storing it at the moment of the test.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/backend/backend.h"
#include "compiler/portable/address_spaces.h"
#include "compiler/vectorizer/group_function.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// A kernel with more such stores is filling a table.
constexpr size_t mostFlags = 16;

bool raisesFlag(const StoreInst& store) {
  const Value* value = store.getValueOperand();
  return store.isSimple() && store.getPointerAddressSpace() == GlobalSpace && value->getType()->isIntegerTy() &&
         isa<ConstantInt, Argument>(value) && isa<Argument>(store.getPointerOperand()->stripInBoundsConstantOffsets());
}

}  // namespace

void testFlags(Compilation& compilation) {
  SmallVector<StoreInst*> stores;
  for (Instruction& instruction : instructions(*compilation.module.getFunction(groupFunctionName)))
    if (auto* store = dyn_cast<StoreInst>(&instruction); store && raisesFlag(*store)) stores.push_back(store);
  if (stores.size() > mostFlags) return;

  for (StoreInst* store : stores) {
    IRBuilder<> builder(store);
    Value* value = store->getValueOperand();
    Value* present = builder.CreateAlignedLoad(value->getType(), store->getPointerOperand(), store->getAlign());
    Instruction* raise = SplitBlockAndInsertIfThen(builder.CreateICmpNE(present, value), store, false,
                                                   MDBuilder(store->getContext()).createUnlikelyBranchWeights());
    store->moveBefore(raise->getIterator());
  }
}

}  // namespace weft::compiler
