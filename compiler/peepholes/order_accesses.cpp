// OpenCL 1 has no way to order accesses between work-groups, yet programs build locks, flags and "last group"
// reductions from its atomics and from `volatile`. x86 keeps those in order by itself. Elsewhere this pass makes each
// atomic update acquire and release, each volatile load acquire, and each volatile store release.
//
// It runs once the tallies are found, which must be relaxed, and before widening, which drops `volatile`.

#include <llvm/IR/InstIterator.h>

#include "compiler/analysis/addresses.h"
#include "compiler/ir/atomics.h"
#include "compiler/peepholes/peepholes.h"

namespace weft::compiler {
using namespace llvm;
namespace {

void order(Instruction& access) {
  using enum AtomicOrdering;
  if (isa<LoadInst, StoreInst>(access)) {
    if (access.isAtomic() || !isWatched(access)) return;
    if (isa<LoadInst>(access))
      IRBuilder<>(access.getNextNode()).CreateFence(Acquire);
    else
      IRBuilder<>(&access).CreateFence(Release);
  } else if (auto* update = dyn_cast<AtomicRMWInst>(&access); update && !needsNoLock(access)) {
    if (update->getOrdering() == Monotonic) update->setOrdering(AcquireRelease);
  } else if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(&access); exchange && !needsNoLock(access)) {
    if (exchange->getSuccessOrdering() == Monotonic) exchange->setSuccessOrdering(AcquireRelease);
    if (exchange->getFailureOrdering() == Monotonic) exchange->setFailureOrdering(Acquire);
  }
}

}  // namespace

void orderAccesses(Compilation& compilation) {
  if (!compilation.target().weaklyOrdered) return;
  for (Function& function : compilation.module) for_each(instructions(function), order);
}

}  // namespace weft::compiler
