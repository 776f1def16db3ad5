// Corrects a function of LLVM 22. The linker sends LLVM's own calls here, as compiler/pipeline/CMakeLists.txt asks.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {
using namespace llvm;
namespace {

bool isForAArch64(const Instruction& instruction) {
  return instruction.getParent() && instruction.getModule()->getTargetTriple().isAArch64();
}

}  // namespace

SelectPatternResult llvmMatchSelectPattern(Value* select, Value*& left, Value*& right, Instruction::CastOps* cast,
                                           unsigned depth) asm("__real_" WEFT_MATCH_SELECT_PATTERN);
SelectPatternResult matchSelectPatternExactly(Value* select, Value*& left, Value*& right, Instruction::CastOps* cast,
                                              unsigned depth) asm("__wrap_" WEFT_MATCH_SELECT_PATTERN);

/// InstCombine rebuilds `a < b ? cast(b) : cast(a)` as `cast(a > b ? a : b)`, which picks the other of two zeros. It
/// puts `left` in the true arm, so that has to be the operand that was there.
SelectPatternResult matchSelectPatternExactly(Value* select, Value*& left, Value*& right, Instruction::CastOps* cast,
                                              unsigned depth) {
  SelectPatternResult pattern = llvmMatchSelectPattern(select, left, right, cast, depth);
  if (pattern.Flavor != SPF_FMINNUM && pattern.Flavor != SPF_FMAXNUM) return pattern;
  // AArch64's back end would make it an fminnm or fmaxnm, which differs for signalling NaNs and between zeros.
  if (isForAArch64(*llvm::cast<SelectInst>(select))) return {SPF_UNKNOWN, SPNB_NA, false};
  if (left->getType() == select->getType()) return pattern;
  const Value* chosen = llvm::cast<SelectInst>(select)->getTrueValue();
  if (isa<CastInst>(chosen) ? llvm::cast<CastInst>(chosen)->getOperand(0) == right : isa<Constant>(right)) {
    std::swap(left, right);
    pattern.Ordered = !pattern.Ordered;
  }
  return pattern;
}

}  // namespace weft::compiler
