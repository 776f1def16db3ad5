// Keeps work-items that exchange values without a barrier in lock step. It puts sub-group barriers around the accesses:
// LLVM then neither reorders nor forwards them, and a region with a sub-group operation runs as one vector for each
// run of linear ids. That run is a warp if the device calls itself a GPU, and else a sub-group.

#include <llvm/IR/InstIterator.h>

#include "compiler/analysis/exchanges.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

ExchangeRules rulesFor(const KernelJob& job, const Function& kernel) {
  ExchangeRules rules{.includesPlainMemory = job.mode.runsWarps};
  for (auto [manifest, argument] : zip_equal(job.kernel.arguments, kernel.args())) {
    if (manifest.kind == ArgumentKind::Local) rules.isDistinct[&argument] = true;
    if (manifest.kind == ArgumentKind::Global)
      rules.isDistinct[&argument] =
          job.specialization.facts.disjointBuffers || hasAttribute(&argument, distinctAttribute);
  }
  return rules;
}

/// Makes an operation on a whole warp do what it did on each of the warp's sub-groups.
void confineToSubGroups(CallInst& call, unsigned size) {
  IRBuilder<> builder(&call);
  Value* first =
      builder.CreateAnd(builder.CreateTrunc(createLocalLinearId(builder), builder.getInt32Ty()), warpSize - size);
  switch (primitiveCalledBy(call)) {
    case Primitive::SubGroupShuffle:
      return call.setArgOperand(1, builder.CreateAdd(first, builder.CreateAnd(call.getArgOperand(1), size - 1)));
    case Primitive::SubGroupCombine: {
      Value* cluster = call.getArgOperand(3);
      Value* fits = builder.CreateICmpULT(builder.CreateSub(cluster, builder.getInt32(1)), builder.getInt32(size));
      return call.setArgOperand(3, builder.CreateSelect(fits, cluster, builder.getInt32(size)));
    }
    case Primitive::SubGroupBallot: {
      Value* votes = builder.CreateLShr(builder.Insert(call.clone()), first);
      call.replaceAllUsesWith(builder.CreateAnd(votes, maskTrailingOnes<uint32_t>(size)));
      call.eraseFromParent();
      return;
    }
    default:
      return;
  }
}

}  // namespace

SmallVector<Instruction*> exchangesOf(Compilation& compilation) {
  const KernelJob& job = compilation.job;
  Function& kernel = compilation.kernel();
  const auto [x, y, z] = job.specialization.facts.localSize;
  const auto isVolatile = [](const Instruction& each) { return mayStartExchange(each, false); };
  if (x * y * z == 1 || (!job.mode.runsWarps && none_of(instructions(kernel), isVolatile))) return {};

  compilation.optimizer.run(kernel, "sroa<modify-cfg>,early-cse,infer-opencl-spaces");
  return findExchanges(kernel, rulesFor(job, kernel));
}

void holdInLockStep(Compilation& compilation, ArrayRef<Instruction*> exchanges) {
  const KernelJob& job = compilation.job;
  if (exchanges.empty()) return;
  compilation.info.exchangesValues = true;
  if (job.mode.runsWarps && std::exchange(compilation.space.lockStepSize, warpSize) != warpSize)
    for (Function& function : compilation.module)
      for (Instruction& each : make_early_inc_range(instructions(function)))
        if (isSubGroupOperation(primitiveCalledBy(each)))
          confineToSubGroups(cast<CallInst>(each), job.kernel.subGroupSize);

  for (Instruction* access : exchanges) {
    IRBuilder<> builder(access);
    createSubGroupBarrier(builder);
    builder.SetInsertPoint(access->getNextNode());
    if (!isa<LoadInst>(access)) createSubGroupBarrier(builder);
  }
}

void keepLockStep(Compilation& compilation) {
  compilation.space.lockStepSize = compilation.job.kernel.subGroupSize;
  holdInLockStep(compilation, exchangesOf(compilation));
}

}  // namespace weft::compiler
