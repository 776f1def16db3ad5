// Puts the checks into the kernel as plain IR, so that they are optimized and vectorized with it. The driver is called
// only when something may be wrong. This comes before any pass has moved, merged or dropped an access, and while the
// builtins that take no pointer are still calls, since nothing in them can be the program's mistake.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/checks/access_checks.h"
#include "compiler/checks/checks.h"
#include "compiler/checks/group_checks.h"
#include "compiler/checks/images.h"
#include "compiler/checks/preparation.h"
#include "compiler/checks/shadow_types.h"
#include "compiler/ir/calls.h"

namespace weft::compiler {
using namespace llvm;
using namespace checks;
namespace {

bool hasMarker(Function& function, Marker marker) {
  return any_of(instructions(function), [&](const Instruction& each) { return markerOf(each) == marker; });
}

Ordering orderingIn(Function& kernel, const CheckTable& table) {
  const auto isOrdering = [](const Instruction& each) { return each.isAtomic() && !isa<FenceInst>(each); };
  if (none_of(table.objects, std::mem_fn(&CheckObject::planes)) || none_of(instructions(kernel), isOrdering))
    return Ordering::Ignored;
  return hasMarker(kernel, Marker::Fence) || any_of(instructions(kernel), IsaPred<FenceInst>) ? Ordering::All
                                                                                              : Ordering::AsWritten;
}

SmallVector<Instruction*> codeOf(Function& function) {
  SmallVector<Instruction*> code;
  const ReversePostOrderTraversal<Function*> blocks(&function);
  for (BasicBlock* block : drop_begin(blocks)) append_range(code, make_pointer_range(*block));
  return code;
}

class Instrumenter {
 public:
  Instrumenter(const KernelJob& job, Function& function, const Objects& objects, Sites& sites, Ordering ordering)
      : job_(job),
        objects_(objects),
        emitter_(function, sites),
        code_(codeOf(function)),
        provenances_(emitter_, objects, code_),
        shadows_(emitter_, objects, code_, job.mode),
        stamps_(emitter_, objects, ordering != Ordering::Ignored || hasMarker(function, Marker::SubGroupBarrier)),
        groups_(emitter_, stamps_, job.kernel.subGroupSize),
        accesses_({emitter_, objects, provenances_, shadows_, stamps_, job.mode.checks, ordering}) {}

  void run() {
    for (Instruction* each : code_) visit(*each);
    provenances_.completePhis();
    shadows_.completePhis();
    accesses_.skipOutside();
  }

 private:
  void visit(Instruction& instruction) {
    emitter_.visit(instruction);
    if (const std::optional<Access> access = Access::of(instruction)) {
      if (access->storesPointer()) noteIfStray(access->stored);
      accesses_.check(*access);
    } else {
      shadows_.checkUses(instruction);
      if (auto* call = dyn_cast<CallInst>(&instruction)) visitCall(*call);
      if (instruction.isTerminator()) return;
      if (!isa<PHINode>(instruction)) emitter_.pass();
      shadows_.define(instruction);
    }
    provenances_.define(instruction);
  }

  void visitCall(CallInst& call) {
    const bool checksBounds = job_.mode.checks.bounds;
    if (const Function* callee = subroutineCalledBy(call)) return passArguments(call, Signature(*callee));
    if (const std::optional<ImageAccess> image = ImageAccess::of(call); image && checksBounds)
      return image->check(emitter_);
    if (markerOf(call) == Marker::Variable) return beginVariable(call.getArgOperand(0));
    if (markerOf(call) == Marker::Member && checksBounds) return checkMember(call);
    groups_.check(call);
  }

  /// When it is loaded again, such a pointer's address will not tell which buffer it came from.
  void noteIfStray(Value* pointer) {
    if (!objects_.any(pointer, std::mem_fn(&CheckObject::isBuffer))) return;
    const Provenance provenance = provenances_.of(pointer);
    emitter_.ifRarely(emitter_.CreateICmpUGE(provenance[Provenance::Offset], provenance[Provenance::Size]), [&] {
      emitter_.callDriver("stray", emitter_.getVoidTy(), emitter_.getInt64(0),
                          {provenance[Provenance::Tag], emitter_.CreatePtrToInt(pointer, emitter_.getInt64Ty())});
    });
  }

  void beginVariable(Value* variable) {
    const Provenance provenance = provenances_.of(variable);
    if (Value* shadow = provenance[Provenance::Definedness]; !isZero(shadow))
      emitter_.CreateMemSet(shadow, emitter_.getInt8(job_.mode.zeroesPrivateMemory ? 0xff : 0),
                            provenance[Provenance::Size], cast<AllocaInst>(shadow)->getAlign());
  }

  void checkMember(CallInst& marker) {
    Value *index = marker.getArgOperand(1), *length = marker.getArgOperand(2);
    emitter_.reportIf(emitter_.CreateICmpUGE(index, length), {.kind = CheckSite::Kind::Member}, [&] {
      return std::array{index, length, provenances_.of(marker.getArgOperand(0))[Provenance::Tag]};
    });
  }

  void passArguments(CallInst& call, const Signature& signature) {
    for (const Ambient ambient : {Ambient::Now, Ambient::LocalSince, Ambient::GlobalSince, Ambient::Origin})
      call.setArgOperand(signature.indexOf(ambient), emitter_.read(ambient));
    call.setArgOperand(signature.indexOf(Ambient::Caller),
                       emitter_.getInt64(emitter_.addSite({.kind = CheckSite::Kind::Call})));
    for (const unsigned index : seq(signature.ownCount())) {
      Value* argument = call.getArgOperand(index);
      call.setArgOperand(signature.shadowOf(index), shadows_.of(argument));
      if (!argument->getType()->isPointerTy()) continue;
      const Provenance provenance = provenances_.passed(argument);
      for (auto [offset, part] : enumerate(provenance.parts))
        call.setArgOperand(signature.provenanceOf(index) + offset, part);
    }
  }

  const KernelJob& job_;
  const Objects& objects_;
  Emitter emitter_;
  const SmallVector<Instruction*> code_;
  Provenances provenances_;
  Shadows shadows_;
  Stamps stamps_;
  GroupChecks groups_;
  AccessChecks accesses_;
};

}  // namespace

void addChecks(Compilation& compilation) {
  if (!compilation.job.mode.checks.any()) return;
  inlineAccesses(compilation);
  Function& kernel = compilation.kernel();
  for (Function* function : subroutinesFirst(kernel)) {
    EliminateUnreachableBlocks(*function);
    promoteRecords(*function, compilation.optimizer);
    expandCopies(*function);
    if (function != &kernel) Signature::extend(*function);
  }

  const auto functions = to_vector(reverse(subroutinesFirst(kernel)));
  CheckTable& table = compilation.info.checks;
  Sites sites(table);
  const Objects objects(compilation, functions, table);
  const Ordering ordering = orderingIn(kernel, table);
  table.hasBarriers = hasMarker(kernel, Marker::Arrive);
  for (Function* function : functions) Instrumenter(compilation.job, *function, objects, sites, ordering).run();
  eraseMarkers(compilation.module);
}

}  // namespace weft::compiler
