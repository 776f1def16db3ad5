#include "compiler/kernel/compilation.h"

namespace weft::compiler {
using namespace llvm;
namespace {

void visitFlags(Decisions& decisions, auto number) {
  number("weft.flattened", decisions.space.flattened);
  number("weft.fuses-groups", decisions.space.fusesGroups);
  number("weft.extent-multiple", decisions.space.extentMultiple);
  number("weft.lock-step-size", decisions.space.lockStepSize);
  number("weft.keeps-vectors", decisions.keepsVectors);
  number("weft.has-halves", decisions.hasHalves);
  number("weft.effort", decisions.effort);
}

}  // namespace

Decisions Decisions::of(const Module& module, const KernelJob& job) {
  Decisions decisions{.space = ItemSpace::of(job.specialization.facts),
                      .effort = !job.kernel.optimize       ? Effort::Unoptimized
                                : job.specialization.draft ? Effort::Draft
                                                           : Effort::Full};
  visitFlags(decisions, [&]<class Number>(StringRef name, Number& number) {
    if (const auto* flag = mdconst::dyn_extract_or_null<ConstantInt>(module.getModuleFlag(name)))
      number = static_cast<Number>(flag->getZExtValue());
  });
  decisions.space.settle();
  return decisions;
}

void Decisions::record(Module& module) {
  visitFlags(*this, [&](StringRef name, auto number) {
    module.setModuleFlag(Module::Override, name, static_cast<uint32_t>(number));
  });
}

void Compilation::retarget(Function& function) const {
  generator.retarget(function);
  if (!job.kernel.flushesDenormals) return;
  // LLVM then folds as the processor computes. Half is never flushed, but it shares its mode with double, so beside it
  // LLVM may assume nothing of either.
  function.addFnAttr("denormal-fp-math-f32", DenormalMode::getPreserveSign().str());
  function.addFnAttr("denormal-fp-math",
                     (hasHalves ? DenormalMode::getDynamic() : DenormalMode::getPreserveSign()).str());
}

SmallVector<Function*> functionsWith(Module& module, StringRef attribute) {
  const auto isMarked = [&](const Function& each) { return each.hasFnAttribute(attribute); };
  return SmallVector<Function*>(make_pointer_range(make_filter_range(module, isMarked)));
}

}  // namespace weft::compiler
