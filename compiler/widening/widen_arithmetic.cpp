// Instructions that work lane by lane and touch no memory.

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/primitives.h"
#include "compiler/ir/vectors.h"
#include "compiler/widening/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

bool isRemainder(const BinaryOperator& division) {
  return division.getOpcode() == Instruction::SRem || division.getOpcode() == Instruction::URem;
}

/// No target divides vectors of integers, but a double holds the quotient of two 32-bit numbers exactly enough.
Value* quotientThroughDoubles(Widener& widener, Value* dividend, Value* divisor, bool isSigned) {
  IRBuilderBase& builder = widener.builder();
  const auto toReal = [&](Value* value) {
    Type* type = value->getType()->getWithNewType(builder.getDoubleTy());
    return isSigned ? builder.CreateSIToFP(value, type) : builder.CreateUIToFP(value, type);
  };
  Value* real = toReal(widener.wideOf(dividend));
  if (widener.shapes().isUniform(divisor)) {
    // Half a unit away from zero outweighs the rounding of the reciprocal, and never reaches the next multiple.
    Value* reciprocal = builder.CreateFDiv(ConstantFP::get(builder.getDoubleTy(), 1), toReal(widener.firstOf(divisor)));
    Value* half = ConstantFP::get(real->getType(), 0.5);
    real = builder.CreateFAdd(real, isSigned ? builder.CreateCopySign(half, real) : half);
    real = builder.CreateFMul(real, builder.CreateVectorSplat(widener.width(), reciprocal));
  } else {
    real = builder.CreateFDiv(real, toReal(widener.wideOf(divisor)));
  }
  Type* type = widener.wideType(dividend->getType());
  return isSigned ? builder.CreateFPToSI(real, type) : builder.CreateFPToUI(real, type);
}

Value* divideByAnything(Widener& widener, BinaryOperator& division, bool isSigned) {
  IRBuilderBase& builder = widener.builder();
  Value* dividend = division.getOperand(0);
  Value* divisor = division.getOperand(1);
  if (division.getType()->getIntegerBitWidth() > 32) {
    Value* safe = widener.wideOf(divisor);
    if (Value* mask = widener.mask()) safe = builder.CreateSelect(mask, safe, ConstantInt::get(safe->getType(), 1));
    widener.note(division, "lane by lane: 64-bit division");
    // An inactive lane may hold poison, and x86 traps on a negative dividend that LLVM has proved positive.
    return builder.CreateBinOp(division.getOpcode(), builder.CreateFreeze(widener.wideOf(dividend)), safe);
  }
  Value* quotient = quotientThroughDoubles(widener, dividend, divisor, isSigned);
  if (!isRemainder(division)) return quotient;
  return builder.CreateSub(widener.wideOf(dividend), builder.CreateMul(quotient, widener.wideOf(divisor)));
}

Value* divideByPowerOfTwo(Widener& widener, BinaryOperator& division, bool isSigned) {
  IRBuilderBase& builder = widener.builder();
  const auto splat = [&](Value* value) { return builder.CreateVectorSplat(widener.width(), value); };
  Value* dividend = widener.wideOf(division.getOperand(0));
  Value* divisor = widener.firstOf(division.getOperand(1));
  Value* lowBits = splat(builder.CreateSub(divisor, ConstantInt::get(divisor->getType(), 1)));
  Value* sign = isSigned ? builder.CreateAShr(dividend, divisor->getType()->getIntegerBitWidth() - 1)
                         : Constant::getNullValue(dividend->getType());
  Value* bias = builder.CreateAnd(sign, lowBits);  // Rounds towards zero.
  Value* biased = builder.CreateAdd(dividend, bias);
  if (isRemainder(division)) return builder.CreateSub(builder.CreateAnd(biased, lowBits), bias);
  Value* shift = splat(builder.CreateBinaryIntrinsic(Intrinsic::cttz, divisor, builder.getTrue()));
  return isSigned ? builder.CreateAShr(biased, shift) : builder.CreateLShr(biased, shift);
}

Value* widenDivision(Widener& widener, BinaryOperator& division) {
  IRBuilderBase& builder = widener.builder();
  Value* divisor = division.getOperand(1);
  if (isa<ConstantInt>(divisor))
    return builder.CreateBinOp(division.getOpcode(), widener.wideOf(division.getOperand(0)), widener.wideOf(divisor));
  const bool isSigned = division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
  if (!widener.shapes().isUniform(divisor) || !widener.isThorough())
    return divideByAnything(widener, division, isSigned);
  // A divisor that all lanes share is mostly a size or a stride.
  Value* shared = builder.CreateFreeze(widener.firstOf(divisor));
  Value* isPower = builder.CreateAnd(builder.CreateICmpEQ(builder.CreateUnaryIntrinsic(Intrinsic::ctpop, shared),
                                                          ConstantInt::get(shared->getType(), 1)),
                                     builder.CreateIsNotNeg(shared));
  return emitUsualOrRare(
      builder, isPower, [&] { return Values{divideByPowerOfTwo(widener, division, isSigned)}; },
      [&] { return Values{divideByAnything(widener, division, isSigned)}; }, /*odds=*/1)[0];
}

Value* widenIntrinsic(Widener& widener, IntrinsicInst& call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (!isTriviallyVectorizable(id)) return nullptr;
  Values operands;
  for (auto [index, operand] : enumerate(call.args())) {
    const bool staysScalar = isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (staysScalar && !widener.shapes().isUniform(operand)) return nullptr;
    operands.push_back(staysScalar ? widener.firstOf(operand) : widener.wideOf(operand));
  }
  return widener.builder().CreateIntrinsic(widener.wideType(call.getType()), id, operands);
}

/// The wide form of a vector or an aggregate has a part for each of its own, so these only pick or replace a part.
Value* widenPartAccess(Widener& widener, Instruction& instruction) {
  SmallVector<unsigned> path;
  if (auto* extract = dyn_cast<ExtractValueInst>(&instruction)) append_range(path, extract->indices());
  if (auto* insert = dyn_cast<InsertValueInst>(&instruction)) append_range(path, insert->indices());
  if (isa<ExtractElementInst, InsertElementInst>(instruction)) {
    const auto* index = dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
    if (index && !index->uge(laneCount(instruction.getOperand(0)))) path.push_back(index->getZExtValue());
  }
  if (path.empty()) return nullptr;
  Value* whole = widener.wideOf(instruction.getOperand(0));
  if (isa<ExtractValueInst, ExtractElementInst>(instruction)) return widener.builder().CreateExtractValue(whole, path);
  return widener.builder().CreateInsertValue(whole, widener.wideOf(instruction.getOperand(1)), path);
}

Value* widen(Widener& widener, Instruction& instruction) {
  if (auto* call = dyn_cast<IntrinsicInst>(&instruction)) return widenIntrinsic(widener, *call);
  if (isElementwise(primitiveCalledBy(instruction))) {
    auto& call = cast<CallInst>(instruction);
    const auto wideOf = [&](Value* argument) { return widener.wideOf(argument); };
    return createWideCall(widener.builder(), *call.getCalledFunction(), to_vector(map_range(call.args(), wideOf)));
  }
  if (instruction.isIntDivRem()) return widenDivision(widener, cast<BinaryOperator>(instruction));
  if (!isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, GetElementPtrInst, FreezeInst>(instruction))
    return nullptr;
  Values operands;
  for (Use& operand : instruction.operands()) {
    const bool takesScalar =
        isa<GetElementPtrInst>(instruction) || (isa<SelectInst>(instruction) && operand.getOperandNo() == 0);
    operands.push_back(takesScalar && widener.shapes().isUniform(operand) ? widener.firstOf(operand)
                                                                          : widener.wideOf(operand));
  }
  if (none_of(operands, [](Value* operand) { return operand->getType()->isVectorTy(); }))
    operands[0] = widener.wideOf(instruction.getOperand(0));
  Instruction* wide = widener.copy(instruction, operands);
  wide->mutateType(widener.wideType(instruction.getType()));
  wide->dropUnknownNonDebugMetadata();
  return wide;
}

}  // namespace

bool widenArithmetic(Widener& widener, Instruction& instruction) {
  const auto isElement = [](const Value* value) { return VectorType::isValidElementType(value->getType()); };
  Value* wide = isElement(&instruction) && all_of(instruction.operands(), isElement)
                    ? widen(widener, instruction)
                    : widenPartAccess(widener, instruction);
  if (wide) widener.defineWide(instruction, wide);
  return wide;
}

}  // namespace weft::compiler
