// Turns the dot products of bytes that the builtin library asks for into the target's instructions, now that their
// widths are known. Those also add to a sum, so each takes in the addition that follows it.

#include "compiler/ir/primitives.h"
#include "compiler/ir/vectors.h"
#include "compiler/peepholes/peepholes.h"
#include "compiler/target/special_instructions.h"

namespace weft::compiler {
using namespace llvm;
namespace {

ByteSigns signsOf(const Function& primitive) {
  const StringRef name = primitive.getName();
  return name.contains("_ss")   ? ByteSigns::Signed
         : name.contains("_uu") ? ByteSigns::Unsigned
                                : ByteSigns::UnsignedBySigned;
}

Value* inRegister(IRBuilderBase& builder, const TargetInfo& target, ByteSigns signs, Value* sums, Value* a, Value* b) {
  if (signs != ByteSigns::UnsignedBySigned || target.mixedByteDots) return addByteProducts(builder, signs, sums, a, b);
  // With its top bit flipped, an unsigned byte is a signed one that is less by 128.
  Value* topBits = ConstantInt::get(a->getType(), 0x80808080);
  Value* shortfall = addByteProducts(builder, ByteSigns::Signed, Constant::getNullValue(sums->getType()), topBits, b);
  return builder.CreateSub(addByteProducts(builder, ByteSigns::Signed, sums, builder.CreateXor(a, topBits), b),
                           shortfall);
}

void lower(CallInst& dot, const TargetInfo& target) {
  auto* user = dot.hasOneUse() ? cast<Instruction>(dot.user_back()) : nullptr;
  const bool isAdded = user && user->getOpcode() == Instruction::Add && user->getParent() == dot.getParent();
  Instruction& result = isAdded ? *user : dot;
  Value* sums = isAdded ? user->getOperand(1 - dot.use_begin()->getOperandNo()) : Constant::getNullValue(dot.getType());

  IRBuilder<> builder(&result);
  const unsigned lanes = target.wordsPerRegister();
  const bool isVector = dot.getType()->isVectorTy();
  const unsigned count = isVector ? laneCount(&dot) : 1;
  SmallVector<Value*> pieces;
  for (unsigned first = 0; first < count; first += lanes) {
    const auto pieceOf = [&](Value* words) {
      return isVector ? slice(builder, words, first, lanes) : builder.CreateVectorSplat(lanes, words);
    };
    const std::array operands{pieceOf(sums), pieceOf(dot.getArgOperand(0)), pieceOf(dot.getArgOperand(1))};
    pieces.push_back(
        inRegister(builder, target, signsOf(*dot.getCalledFunction()), operands[0], operands[1], operands[2]));
  }
  Value* all = concatenate(builder, pieces);
  result.replaceAllUsesWith(isVector ? slice(builder, all, 0, count) : builder.CreateExtractElement(all, uint64_t{0}));
  if (isAdded) user->eraseFromParent();
  dot.eraseFromParent();
}

}  // namespace

void lowerByteDots(Compilation& compilation) {
  if (!compilation.target().byteDots) return;
  for (Function& function : compilation.module)
    if (primitiveOf(function) == Primitive::ByteDot)
      for (User* call : make_early_inc_range(function.users())) lower(*cast<CallInst>(call), compilation.target());
}

}  // namespace weft::compiler
