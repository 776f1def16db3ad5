// NEON blends bit by bit and cannot collect the signs of lanes. The code generator does not know that the lanes of a
// mask from another block are all ones or all zeros, so it spreads their signs before each blend, and it tests a mask
// by packing it. This pass blends and tests with the 32-bit lanes as they are.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/ir/annotations.h"
#include "compiler/ir/vectors.h"
#include "compiler/kernel/emitted.h"
#include "compiler/peepholes/peepholes.h"
#include "compiler/target/special_instructions.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

constexpr unsigned wordBits = 32;

Value* carriedWordsOf(Value* mask) {
  const auto* signs = dyn_cast<Instruction>(mask);
  return signs && signs->hasMetadata(wholeMaskMetadata) ? signs->getOperand(0) : nullptr;
}

class WholeMasks {
 public:
  WholeMasks(LLVMContext& context, const TargetInfo& target) : builder_(context), lanes_(target.wordsPerRegister()) {}

  /// Null if the instruction is best left as it is.
  Value* rewrite(Instruction& instruction) {
    builder_.SetInsertPoint(&instruction);
    CmpPredicate predicate;
    Value* mask = nullptr;
    const APInt* bits = nullptr;
    if (auto* select = dyn_cast<SelectInst>(&instruction)) return blend(*select);
    if (match(&instruction, m_ICmp(predicate, m_BitCast(m_Value(mask)), m_APInt(bits))) &&
        ICmpInst::isEquality(predicate) && !instruction.getType()->isVectorTy() &&
        (bits->isZero() || bits->isAllOnes()))
      return test(predicate, mask, bits->isZero());
    return isa<BitCastInst>(instruction) ? ballot(instruction.getOperand(0), instruction.getType()) : nullptr;
  }

 private:
  /// A choice passes over poison in the other value, and logic would not.
  Value* asBits(Value* value, Type* type) {
    return builder_.CreateBitCast(isGuaranteedNotToBePoison(value) ? value : builder_.CreateFreeze(value), type);
  }

  Value* blend(SelectInst& select) {
    Value* words = carriedWordsOf(select.getCondition());
    const unsigned elementBits = select.getType()->getScalarSizeInBits();
    if (!words || elementBits < 8 || elementBits > 64 || !isPowerOf2_32(elementBits)) return nullptr;
    Type* type = words->getType()->getWithNewBitWidth(elementBits);
    Value* mask = builder_.CreateSExtOrTrunc(words, type);
    Value* chosen = builder_.CreateAnd(asBits(select.getTrueValue(), type), mask);
    Value* others = asBits(select.getFalseValue(), type);
    others = builder_.CreateAnd(others, builder_.CreateNot(mask));
    return builder_.CreateBitCast(builder_.CreateOr(chosen, others), select.getType());
  }

  Value* joinRegisters(Instruction::BinaryOps operation, Value* words) {
    for (unsigned half = laneCount(words) / 2; half >= lanes_; half /= 2) {
      Value* lower = slice(builder_, words, 0, half);
      words = builder_.CreateBinOp(operation, lower, slice(builder_, words, half, half));
    }
    return words;
  }

  bool fillsRegisters(const Value* mask) const { return laneCount(mask) >= lanes_ && isPowerOf2_32(laneCount(mask)); }

  Value* test(CmpInst::Predicate predicate, Value* mask, bool againstZero) {
    if (!isa<CmpInst>(mask) || !mask->getType()->isVectorTy() || !fillsRegisters(mask)) return nullptr;
    Value* words = carriedWordsOf(mask);
    if (!words && cast<CmpInst>(mask)->getOperand(0)->getType()->getScalarSizeInBits() != wordBits) return nullptr;
    if (!words) words = builder_.CreateSExt(mask, mask->getType()->getWithNewBitWidth(wordBits));
    Value* folded =
        foldWords(builder_, joinRegisters(againstZero ? Instruction::Or : Instruction::And, words), againstZero);
    return builder_.CreateICmp(predicate, folded, builder_.getInt64(againstZero ? 0 : UINT64_MAX));
  }

  Value* ballot(Value* mask, Type* type) {
    Value* words = carriedWordsOf(mask);
    if (!words || !type->isIntegerTy() || !fillsRegisters(mask) || laneCount(mask) > wordBits) return nullptr;
    const auto weights = to_vector(map_range(seq(laneCount(mask)), [](unsigned lane) { return 1U << lane; }));
    words = builder_.CreateAnd(words, ConstantDataVector::get(builder_.getContext(), weights));
    return builder_.CreateTrunc(builder_.CreateAddReduce(joinRegisters(Instruction::Or, words)), type);
  }

  IRBuilder<> builder_;
  unsigned lanes_;
};

}  // namespace

void useWholeMasks(Compilation& compilation) {
  if (!compilation.target().wholeMasks) return;
  for (Function& function : emittedFunctions(compilation.module)) {
    WholeMasks masks(function.getContext(), compilation.target());
    const auto all = to_vector(make_pointer_range(instructions(function)));
    // Backwards, so that a test of a mask's bits comes before the bits.
    for (Instruction* instruction : reverse(all))
      if (Value* better = masks.rewrite(*instruction)) instruction->replaceAllUsesWith(better);
    compilation.optimizer.run(function, "adce");
  }
}

}  // namespace weft::compiler
