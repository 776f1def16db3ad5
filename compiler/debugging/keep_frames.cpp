// Leaves a frame for each function that has source, and inlines the builtins into those. A debugger then steps over a
// builtin, and a fault in one is at the line of its call.

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/analysis/exchanges.h"
#include "compiler/debugging/debugging.h"
#include "compiler/ir/calls.h"
#include "compiler/lowering/lowering.h"
#include "compiler/portable/portable_target.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// A longer copy is a call of the C library.
constexpr uint64_t longestInlineCopy = 1024;

void inlineBuiltins(Function& function) {
  for (Instruction* call : to_vector(make_pointer_range(make_filter_range(instructions(function), definedCalleeOf)))) {
    const Function& callee = *definedCalleeOf(*call);
    InlineFunctionInfo inlined;
    if (!callee.getSubprogram() && !isLibraryCall(callee)) InlineFunction(*cast<CallInst>(call), inlined);
  }
  for (Instruction& instruction : instructions(function)) {
    auto* copy = dyn_cast<MemCpyInst>(&instruction);
    if (!copy || !isa<ConstantInt>(copy->getLength()) || copy->getLengthInBytes()->ugt(longestInlineCopy)) continue;
    copy->setCalledFunction(Intrinsic::getOrInsertDeclaration(function.getParent(), Intrinsic::memcpy_inline,
                                                              copy->getFunctionType()->params().drop_back()));
  }
}

/// Exchanges show only in a kernel that is inlined, so they are found in a copy, and known again by their locations.
void keepExchangesInOrder(Compilation& compilation) {
  compilation.space.lockStepSize = compilation.job.kernel.subGroupSize;
  const auto mayExchange = [&](Function& function) {
    return any_of(instructions(function),
                  [&](const Instruction& each) { return mayStartExchange(each, compilation.job.mode.runsWarps); });
  };
  if (none_of(compilation.module, mayExchange)) return;

  const auto placeOf = [](const Instruction* access) {
    const DebugLoc& place = access->getDebugLoc();
    return place ? std::pair(place.getLine(), place.getCol()) : std::pair(0U, 0U);
  };
  const std::unique_ptr<Module> copy = CloneModule(compilation.module);
  Compilation inlined{compilation, *copy, compilation.job, compilation.generator, compilation.optimizer};
  inlineCalls(inlined);
  const DenseSet<std::pair<unsigned, unsigned>> places(from_range, map_to_vector(exchangesOf(inlined), placeOf));

  SmallVector<Instruction*> exchanges;
  for (Function& function : compilation.module)
    for (Instruction& each : instructions(function))
      if (!isLibraryCall(function) && mayTakePartInExchange(each) && places.contains(placeOf(&each)))
        exchanges.push_back(&each);
  holdInLockStep(compilation, exchanges);
}

}  // namespace

void keepFrames(Compilation& compilation) {
  if (!runsOnFibers(compilation)) return;
  Function& kernel = compilation.kernel();
  // A kernel that only calls its body would be a second function of the same name.
  if (compilation.module.getFunction((kernelBodyPrefix + kernel.getName()).str())) stripDebugInfo(kernel);
  for (Function* function : calleesFirst(kernel)) {
    if (function->getSubprogram() && function->getName().starts_with(kernelBodyPrefix))
      function->getSubprogram()->replaceLinkageName(nullptr);
    inlineBuiltins(*function);
  }
  eraseUncalled(kernel);
  keepExchangesInOrder(compilation);
}

}  // namespace weft::compiler
