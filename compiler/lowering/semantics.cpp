// Makes the IR mean what OpenCL means, before any optimization can exploit the difference, and fixes every
// floating-point result, so that all variants of a kernel give the same bits.

#include <cmath>

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/annotations.h"
#include "compiler/ir/conversions.h"
#include "compiler/ir/placeholders.h"
#include "compiler/ir/primitives.h"
#include "compiler/ir/source_lines.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

void replace(Instruction& old, Value* value) {
  old.replaceAllUsesWith(value);
  old.eraseFromParent();
}

/// Division by zero, and of the least integer by -1, give some value. The test involves the divisor alone, which keeps
/// a divisor that all work-items share a shared one.
void guardDivision(BinaryOperator& division) {
  IRBuilder<> builder(&division);
  Type* type = division.getType();
  const auto opcode = division.getOpcode();
  Value* dividend = division.getOperand(0);
  Value* divisor = division.getOperand(1);
  if (!isa<ConstantInt>(divisor)) divisor = builder.CreateFreeze(divisor);
  Value* traps = builder.CreateIsNull(divisor);
  Value* negates = builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type));
  if (opcode == Instruction::SDiv || opcode == Instruction::SRem) traps = builder.CreateOr(traps, negates);
  if (auto* known = dyn_cast<Constant>(traps); known && known->isNullValue()) return;
  Value* result =
      builder.CreateBinOp(opcode, dividend, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
  replace(division,
          opcode == Instruction::SDiv ? builder.CreateSelect(negates, builder.CreateNeg(dividend), result) : result);
}

/// Out of range, a conversion to an integer gives some value. Every one is made from total conversions to signed
/// integers of 32 bits or more, so that it is the same value in every variant of the kernel.
void fixConversion(CastInst& conversion) {
  IRBuilder<> builder(&conversion);
  Value* real = conversion.getOperand(0);
  if (real->getType()->getScalarSizeInBits() < 32)
    real = builder.CreateFPExt(real, real->getType()->getWithNewType(builder.getFloatTy()));
  const unsigned bits = conversion.getType()->getScalarSizeInBits();
  Type* type = conversion.getType()->getWithNewBitWidth(std::max(bits, 32u));
  const auto convert = [&](Value* value) { return builder.CreateFreeze(createTotalConversion(builder, value, type)); };
  Value* result = convert(real);
  if (isa<FPToUIInst>(conversion) && bits >= 32) {
    Value* half = ConstantFP::get(real->getType(), std::ldexp(1.0, static_cast<int>(bits) - 1));
    Value* upper = builder.CreateXor(convert(builder.CreateFSub(real, half)), APInt::getSignMask(bits));
    result = builder.CreateSelect(builder.CreateFCmpOLT(real, half), result, upper);
  }
  replace(conversion, builder.CreateTrunc(result, conversion.getType()));
}

void decideContraction(IntrinsicInst& call, bool fuse) {
  IRBuilder<> builder(&call);
  Value* a = call.getArgOperand(0);
  Value* b = call.getArgOperand(1);
  Value* c = call.getArgOperand(2);
  replace(call, fuse ? builder.CreateFMA(a, b, c) : builder.CreateFAdd(builder.CreateFMul(a, b), c));
}

/// `restrict` says nothing of other work-items, which `noalias` does. Programs pass uninitialized values around.
template <class Callable>
void dropPromises(Callable& callable) {
  AttributeMask promises;
  promises.addAttribute(Attribute::NoAlias).addAttribute(Attribute::NoUndef).addAttribute(Attribute::NoFPClass);
  callable.removeRetAttrs(promises);
  for (unsigned index = 0; index < callable.arg_size(); ++index) callable.removeParamAttrs(index, promises);
  callable.setCallingConv(CallingConv::C);
}

/// A front end folds `1 / 0` to poison, for which LLVM would delete the code around it. Where a value is only passed on
/// or is being put together, poison stands for a part that is never read.
void replacePoison(Instruction& instruction) {
  if (isa<PHINode, InsertElementInst, InsertValueInst, ShuffleVectorInst>(instruction)) return;
  for (Use& operand : instruction.operands())
    if (isa<PoisonValue>(operand) && operand->getType()->isIntOrIntVectorTy())
      operand = Constant::getNullValue(operand->getType());
}

/// For the primitives with which a builtin asks how its code will run.
std::optional<bool> answerTo(Primitive question, const Compilation& compilation) {
  switch (question) {
    case Primitive::FlushesDenormals:
      return compilation.job.kernel.flushesDenormals;
    case Primitive::HasFma:
      return compilation.target().fma;
    case Primitive::HasRsqrtEstimate:
      return compilation.target().rsqrtEstimate;
    case Primitive::HasByteDot:
      return compilation.target().byteDots;
    default:
      return std::nullopt;
  }
}

void rewrite(Instruction& instruction, const Compilation& compilation) {
  replacePoison(instruction);
  if (isa<FPMathOperator>(instruction)) instruction.copyFastMathFlags(FastMathFlags());
  instruction.setMetadata(LLVMContext::MD_fpmath, nullptr);
  instruction.setMetadata(LLVMContext::MD_noalias, nullptr);
  if (instruction.isIntDivRem()) return guardDivision(cast<BinaryOperator>(instruction));
  if (isa<FPToSIInst, FPToUIInst>(instruction)) return fixConversion(cast<CastInst>(instruction));
  auto* call = dyn_cast<CallInst>(&instruction);
  if (!call) return;
  if (call->getIntrinsicID() == Intrinsic::fmuladd)
    return decideContraction(cast<IntrinsicInst>(*call), compilation.target().fma);
  if (const std::optional<bool> answer = answerTo(primitiveCalledBy(*call), compilation))
    return replace(*call, ConstantInt::get(call->getType(), *answer));
  if (isa<IntrinsicInst>(call)) return;
  call->setAttributes(call->getAttributes().removeFnAttributes(call->getContext()));
  dropPromises(*call);
}

bool hasHalves(const Function& function) {
  const auto isHalf = [](const Value* value) { return value->getType()->getScalarType()->isHalfTy(); };
  return any_of(instructions(function),
                [&](const Instruction& each) { return isHalf(&each) || any_of(each.operand_values(), isHalf); });
}

/// Keeps only what is true of the function on any target and under any options.
void resetFunctionAttributes(Function& function) {
  AttributeMask stale;
  for (const Attribute& attribute : function.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute()) stale.addAttribute(attribute);
  function.removeFnAttrs(stale);
  function.setComdat(nullptr);
  dropPromises(function);
}

/// Code for GPUs makes an index volatile so that it is not computed again. Nothing can see a private variable, and one
/// that is set once is no counter of a loop that is meant to take time.
void ignoreVolatileIndex(AllocaInst& variable) {
  unsigned stores = 0;
  for (const Use& use : variable.uses()) {
    const auto* user = cast<Instruction>(use.getUser());
    const bool isSet = isa<StoreInst>(user) && use.getOperandNo() == 1 && !isa<Constant>(user->getOperand(0));
    if (!isSet && !isa<LoadInst>(user) && !user->isLifetimeStartOrEnd()) return;
    stores += isSet;
  }
  if (stores != 1 || !variable.getAllocatedType()->isIntegerTy()) return;
  for (User* user : variable.users()) {
    if (auto* load = dyn_cast<LoadInst>(user)) load->setVolatile(false);
    if (auto* store = dyn_cast<StoreInst>(user)) store->setVolatile(false);
  }
}

/// LLVM would load from a variable of known size ahead of the test that guards the load, and so race with another
/// work-item's store. The analyses count on there being no race.
void hideLocalVariables(Compilation& compilation) {
  const DataLayout& layout = compilation.module.getDataLayout();
  for (GlobalVariable& variable : make_early_inc_range(compilation.module.globals())) {
    variable.removeDeadConstantUsers();
    if (variable.getAddressSpace() != LocalSpace || variable.isDeclaration() || variable.use_empty()) continue;
    Type* type = variable.getValueType();
    variable.replaceAllUsesWith(addPlaceholder(
        compilation.module, Placeholder::Kind::Local, "local." + variable.getName(), nullptr,
        layout.getTypeAllocSize(type), layout.getValueOrABITypeAlignment(variable.getAlign(), type), LocalSpace));
    variable.eraseFromParent();
  }
}

}  // namespace

void imposeOpenClSemantics(Compilation& compilation) {
  Module& module = compilation.module;
  compilation.generator.retarget(module);
  if (module.debug_compile_units().empty())
    StripDebugInfo(module);
  else if (compilation.job.kernel.optimize || !isForDebugger(module) || compilation.job.mode.checks.any())
    stripNonLineTableDebugInfo(module);
  for (Argument& argument : compilation.kernel().args())
    if (argument.hasNoAliasAttr()) argument.addAttr(Attribute::get(module.getContext(), distinctAttribute));

  assumeElementAlignment(module);
  hideLocalVariables(compilation);
  // It decides only how denormals are folded, so other kernels are spared the search.
  if (compilation.job.kernel.flushesDenormals) compilation.hasHalves = any_of(module, hasHalves);
  for (Function& function : module) {
    if (function.isIntrinsic()) continue;
    resetFunctionAttributes(function);
    if (primitiveOf(function) != Primitive::None) describePrimitive(function);
    if (function.isDeclaration()) continue;
    compilation.retarget(function);
    splitComponentStores(function);
    for (Instruction& instruction : function.getEntryBlock())
      if (auto* variable = dyn_cast<AllocaInst>(&instruction)) ignoreVolatileIndex(*variable);
    for (Instruction& instruction : make_early_inc_range(instructions(function))) rewrite(instruction, compilation);
  }
}

}  // namespace weft::compiler
