// Scalar optimization, while the code is still small. Induction variables are not widened yet: a vector of 64-bit
// counters costs twice as much.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/ir/annotations.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr unsigned deepestUnrolledNest = 4;

void optimize(Function& function, Compilation& compilation) {
  Optimizer& optimizer = compilation.optimizer;
  const bool splitsMemory = &function == &compilation.item() && !compilation.keepsVectors;
  const bool staysScalar = compilation.keepsVectors && !compilation.info.isDraft;
  if (splitsMemory && expandMemoryIntrinsics(function)) optimizer.run(function, "sroa<modify-cfg>");
  optimizer.run(function, "infer-opencl-spaces,loop-mssa(loop-rotate,licm),simplifycfg");
  for (unsigned depth = 0; depth < deepestUnrolledNest && unrollSmallLoops(function, optimizer, staysScalar); ++depth)
    optimizer.run(function, "simplifycfg,sroa<modify-cfg>,early-cse");
  mergeEqualArms(function);
  optimizer.run(function,
                "correlated-propagation,instcombine<no-verify-fixpoint>,gvn<no-pre;no-load-pre>,dse,loop-mssa(licm),"
                "adce,infer-opencl-spaces,simplifycfg<hoist-common-insts>");
  if (recognizeFloatAtomics(function)) optimizer.run(function, "instsimplify,adce,simplifycfg");
}

/// Hints have done their work, and would only be in the way.
bool isHint(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call && call->getType()->isVoidTy() && call->isAssumeLikeIntrinsic();
}

/// A field of a descriptor or of a struct argument can be loaded anywhere, so guards can use it and barriers need not
/// keep it. The mark comes last, since LLVM drops it when it moves or merges loads.
void markInvariantLoads(Function& item, const KernelJob& job) {
  for (Instruction& instruction : instructions(item)) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    if (!load || !load->isSimple()) continue;
    const DataLayout& layout = item.getDataLayout();
    int64_t offset = 0;
    auto* record = dyn_cast<Argument>(GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, layout));
    if (!record || !record->onlyReadsMemory() || offset < 0 ||
        offset + layout.getTypeStoreSize(load->getType()) > record->getDereferenceableBytes())
      continue;
    markInvariant(*load);
    const unsigned first = indexOf(Context::Count);
    if (job.facts.smallBuffers && record->getArgNo() >= first &&
        job.kernel.arguments[record->getArgNo() - first].kind == ArgumentKind::Image)
      mark(*load, smallAttribute);
  }
}

}  // namespace

void simplify(Compilation& compilation) {
  Function& item = compilation.item();
  for (Function& function : compilation.module) {
    if (function.isDeclaration()) continue;
    if (&function != &item)
      compilation.optimizer.run(function,
                                "sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg");
    optimize(function, compilation);
  }
  if (!compilation.keepsVectors) splitVectors(item, compilation.optimizer);
  for (Instruction& instruction : make_early_inc_range(instructions(item)))
    if (isHint(instruction)) instruction.eraseFromParent();
  markInvariantLoads(item, compilation.job);
  canonicalize(item, compilation.optimizer);
}

}  // namespace weft::compiler
