// Many work-items raise one flag, as in `*changed = 1`, and each such store takes the flag's cache line from the other
// cores. So a store of a launch's constant to a launch's fixed address is skipped if the value is already there, which
// nobody can tell from storing it at the moment of the test.
//
// On two Zen 5 cores, a relaxation of a million integers that all raise the flag is 1.06 times as fast with it.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/ir/address_spaces.h"
#include "compiler/kernel/emitted.h"
#include "compiler/peepholes/peepholes.h"
#include "compiler/target/estimates.h"

namespace weft::compiler {
using namespace llvm;
namespace {

bool raisesFlag(const StoreInst& store) {
  const Value* value = store.getValueOperand();
  return store.isSimple() && store.getPointerAddressSpace() == GlobalSpace && value->getType()->isIntegerTy() &&
         isa<ConstantInt, Argument>(value) && isa<Argument>(store.getPointerOperand()->stripInBoundsConstantOffsets());
}

}  // namespace

void testFlags(Compilation& compilation) {
  SmallVector<StoreInst*> stores;
  for (Function& function : emittedFunctions(compilation.module))
    for (Instruction& instruction : instructions(function))
      if (auto* store = dyn_cast<StoreInst>(&instruction); store && raisesFlag(*store)) stores.push_back(store);
  if (stores.size() > estimate::mostFlags) return;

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
