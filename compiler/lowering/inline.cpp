// Inlines calls into the kernel, since what is inlined is optimized best. Three kinds of call stay: the rare paths that
// the builtin library marks cold, image routines until their keys are known, and subroutines. Those are the large
// functions with several callers in a kernel that would otherwise grow too much, and those that are still `noinline`,
// which `extract` lets them stay where the user has set the width.

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/analysis/exchanges.h"
#include "compiler/ir/address_spaces.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/irreducible.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"
#include "compiler/target/budgets.h"

namespace weft::compiler {
using namespace llvm;
namespace {

bool takesPrivatePointer(const Function& function) {
  return any_of(function.getFunctionType()->params(), [](const Type* type) {
    return type->isPointerTy() && is_contained<unsigned>({PrivateSpace, GenericSpace}, type->getPointerAddressSpace());
  });
}

/// Inlines the calls that `wanted` accepts, and those that come with them.
void inlineInto(Function& caller, function_ref<bool(CallBase&)> wanted) {
  SmallVector<CallBase*> calls;
  for (Instruction& instruction : instructions(caller))
    if (definedCalleeOf(instruction)) calls.push_back(cast<CallBase>(&instruction));
  // The last call goes first: inlining splits a block, and moves what follows the call.
  while (!calls.empty()) {
    CallBase* call = calls.pop_back_val();
    if (!definedCalleeOf(*call) || !wanted(*call)) continue;
    InlineFunctionInfo inlined;
    if (InlineFunction(*call, inlined).isSuccess()) append_range(calls, inlined.InlinedCallSites);
  }
}

class Inliner {
 public:
  Inliner(Compilation& compilation, const InliningRules* rules)
      : compilation_(compilation), rules_(rules), kernel_(compilation.kernel()), functions_(calleesFirst(kernel_)) {}

  void run() {
    for (Function* function : functions_) {
      makeReducible(*function);
      if (!rules_) compilation_.optimizer.run(*function, "sroa<modify-cfg>,lower-expect,early-cse,simplifycfg");
      summarize(*function);
    }
    keepsLockStep_ = sizeOf(kernel_) <= budget::kernelInLockStep && any_of(functions_, [&](Function* function) {
                       return any_of(instructions(*function), [&](const Instruction& each) {
                         return mayStartExchange(each, compilation_.job.mode.runsWarps);
                       });
                     });
    chooseSubroutines([](Function& function) { return function.hasFnAttribute(Attribute::NoInline); });
    for (const budget::Inlining& limit : budget::inlining)
      if (sizeOf(kernel_) > limit.kernel)
        chooseSubroutines([&](Function& function) {
          return sizeOf(function) >= limit.callee && function.hasNUsesOrMore(2) &&
                 (limit.takesPrivatePointers || !takesPrivatePointer(function));
        });

    for (Function* function : functions_) {
      const bool callsSubroutines = function == &kernel_ || isSubroutine(*function);
      if (callsSubroutines || (!rules_ && isLibraryCall(*function)))
        inlineInto(*function, [&](CallBase& call) {
          const Function& callee = *call.getCalledFunction();
          return !staysCall(callee) && !(callsSubroutines && isSubroutine(callee));
        });
    }
    eraseUncalled(kernel_);
  }

 private:
  struct Summary {
    uint64_t inlinedSize = 0;
    /// It synchronizes with other work-items, or needs an image's key, which only the work-item function can.
    bool mustBeInlined = false;
    /// It may need lock step, which is decided from the work-item function alone.
    bool mayExchange = false;
  };

  uint64_t sizeOf(Function& function) { return summaries_[&function].inlinedSize; }

  bool staysCall(const Function& function) const {
    return isLibraryCall(function) || (rules_ && rules_->staysCall(function));
  }

  void summarize(Function& function) {
    Summary summary;
    for (Instruction& instruction : instructions(function)) {
      const Primitive primitive = primitiveCalledBy(instruction);
      summary.mustBeInlined |=
          primitive == Primitive::Barrier || primitive == Primitive::DescriptorKey || isSubGroupOperation(primitive);
      summary.mustBeInlined |= rules_ && rules_->needsKernel(instruction);
      summary.mayExchange |= mayTakePartInExchange(instruction);
      summary.inlinedSize = SaturatingAdd(summary.inlinedSize, uint64_t{rules_ ? rules_->sizeOf(instruction) : 1});
      Function* callee = definedCalleeOf(instruction);
      if (!callee || isLibraryCall(*callee) || isSubroutine(*callee)) continue;
      const Summary& inlined = summaries_[callee];
      summary = {SaturatingAdd(summary.inlinedSize, staysCall(*callee) ? 0 : inlined.inlinedSize),
                 summary.mustBeInlined || inlined.mustBeInlined, summary.mayExchange || inlined.mayExchange};
    }
    if (!summary.mustBeInlined) function.setNotConvergent();
    summaries_[&function] = summary;
  }

  /// Callees go first, so that a function's size counts only what is still inlined into it.
  void chooseSubroutines(function_ref<bool(Function&)> wanted) {
    bool changed = false;
    for (Function* function : functions_) {
      if (changed) summarize(*function);
      const Summary& summary = summaries_[function];
      if (function == &kernel_ || staysCall(*function) || function->hasAddressTaken() || function->isVarArg() ||
          summary.mustBeInlined || (keepsLockStep_ && summary.mayExchange) || !wanted(*function))
        continue;
      function->addFnAttr(subroutineAttribute);
      changed = true;
    }
  }

  Compilation& compilation_;
  const InliningRules* rules_;
  Function& kernel_;
  SmallVector<Function*> functions_;
  DenseMap<Function*, Summary> summaries_;
  bool keepsLockStep_ = true;
};

}  // namespace

void inlineCalls(Compilation& compilation) { Inliner(compilation, nullptr).run(); }

void inlineUnoptimized(Compilation& compilation, const InliningRules& rules) { Inliner(compilation, &rules).run(); }

void inlineImageRoutines(Compilation& compilation) {
  Function& item = compilation.item();
  if (none_of(compilation.module, isKeyed)) return;
  // This reads the keys of the samplers that the source defines.
  compilation.optimizer.run(item, "instsimplify");
  inlineInto(item,
             [](CallBase& call) { return isKeyed(*call.getCalledFunction()) && isa<Constant>(call.getArgOperand(0)); });
  eraseUncalled(item);
}

}  // namespace weft::compiler
