#include "compiler/portable/relax_math.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/builtins/library.h"
#include "compiler/portable/mangled_name.h"
#include "compiler/portable/reach.h"

namespace weft::compiler {
namespace {

/// Takes products out of the variables that hold them. The others stay, so that the checker sees which are unset.
void promoteProducts(llvm::Function& function) {
  llvm::SmallVector<llvm::Value*> products;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (instruction.getOpcode() == llvm::Instruction::FMul) products.push_back(&instruction);
  llvm::SmallSetVector<llvm::AllocaInst*, 8> variables;
  while (!products.empty())
    for (llvm::User* user : products.pop_back_val()->users()) {
      auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
      auto* variable = store ? llvm::dyn_cast<llvm::AllocaInst>(store->getPointerOperand()) : nullptr;
      if (variable && !variables.contains(variable) && variable->isStaticAlloca() &&
          llvm::isAllocaPromotable(variable)) {
        variables.insert(variable);
        llvm::copy_if(variable->users(), std::back_inserter(products), llvm::IsaPred<llvm::LoadInst>);
      }
    }
  if (variables.empty()) return;
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables.getArrayRef(), dominators);
}

/// A product in another block may be outside the loop that the sum is in.
llvm::Instruction* fusableProduct(llvm::Instruction& sum, unsigned operand) {
  auto* product = llvm::dyn_cast<llvm::Instruction>(sum.getOperand(operand));
  const bool fusable = product && product->getOpcode() == llvm::Instruction::FMul && product->hasOneUse() &&
                       product->getParent() == sum.getParent();
  return fusable ? product : nullptr;
}

bool allowsContraction(const llvm::Value* value) {
  const auto* operation = llvm::dyn_cast<llvm::FPMathOperator>(value);
  return operation && operation->hasAllowContract();
}

bool isSum(const llvm::Instruction& each) {
  return each.getOpcode() == llvm::Instruction::FAdd || each.getOpcode() == llvm::Instruction::FSub;
}

void contract(llvm::Instruction& sum, bool needsFlags) {
  const unsigned side = fusableProduct(sum, 0) ? 0 : 1;
  llvm::Instruction* product = fusableProduct(sum, side);
  if (!product || (needsFlags && !(allowsContraction(&sum) && allowsContraction(product)))) return;
  llvm::IRBuilder<> builder(&sum);
  llvm::Value* factor = product->getOperand(0);
  llvm::Value* addend = sum.getOperand(1 - side);
  if (sum.getOpcode() == llvm::Instruction::FSub) {
    llvm::Value*& subtracted = side == 0 ? addend : factor;
    subtracted = builder.CreateFNeg(subtracted);
  }
  sum.replaceAllUsesWith(
      builder.CreateIntrinsic(llvm::Intrinsic::fmuladd, {sum.getType()}, {factor, product->getOperand(1), addend}));
  sum.eraseFromParent();
  product->eraseFromParent();
}

void contract(llvm::Function& function, bool needsFlags = false) {
  if (function.isDeclaration()) return;
  promoteProducts(function);
  llvm::SmallVector<llvm::Instruction*> sums;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (isSum(instruction)) sums.push_back(&instruction);
  for (llvm::Instruction* sum : sums) contract(*sum, needsFlags);
}

void multiplyByReciprocal(llvm::Instruction& division) {
  using namespace llvm::PatternMatch;
  if (!division.getType()->getScalarType()->isFloatTy() || match(division.getOperand(0), m_FPOne())) return;
  llvm::IRBuilder<> builder(&division);
  llvm::Value* reciprocal = builder.CreateFDiv(llvm::ConstantFP::get(division.getType(), 1), division.getOperand(1));
  division.replaceAllUsesWith(builder.CreateFMul(division.getOperand(0), reciprocal));
  division.eraseFromParent();
}

void useRelaxedForm(llvm::Function& builtin) {
  const auto [name, parameters] = MangledName::split(builtin.getName());
  const std::string relaxed = ("__weft_relaxed_" + name).str();
  const std::string symbol = ("_Z" + llvm::Twine(relaxed.size()) + relaxed + parameters).str();
  if (isBuiltin(symbol) && !builtin.getParent()->getNamedValue(symbol)) builtin.setName(symbol);
}

}  // namespace

void contractMultiplyAdds(llvm::Module& module, bool everywhere) {
  std::vector<const llvm::Function*> allowing;
  std::vector<const llvm::Function*> forbidding;
  for (const llvm::Function* kernel : kernelsOf(module))
    (kernel->hasFnAttribute(contractionAttribute) ? allowing : forbidding).push_back(kernel);
  if (!everywhere && allowing.empty()) return;
  Reach reach;
  const Reach::Globals allowed = reach.from(allowing);
  const Reach::Globals forbidden = reach.from(forbidding);
  for (llvm::Function& function : module)
    if (everywhere || (allowed.contains(&function) && !forbidden.contains(&function))) contract(function);
}

void followFastMathFlags(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
      if (instruction.getOpcode() == llvm::Instruction::FDiv && instruction.hasAllowReciprocal())
        multiplyByReciprocal(instruction);
    const auto mayContract = [](const llvm::Instruction& each) { return isSum(each) && each.hasAllowContract(); };
    if (llvm::any_of(llvm::instructions(function), mayContract)) contract(function, /*needsFlags=*/true);
  }
}

void relaxMath(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) useRelaxedForm(function);
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
      if (instruction.getOpcode() == llvm::Instruction::FDiv) multiplyByReciprocal(instruction);
  }
}

}  // namespace weft::compiler
