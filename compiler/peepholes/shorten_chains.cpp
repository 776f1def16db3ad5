// A hash function is one long chain of dependent instructions, with a constant in each round's sum. LLVM adds constants
// last, which makes every round an instruction longer. This pass adds what is known before the block to the term that
// is ready first. It reads constants from memory, where the code generator cannot see them and move them back. Integer
// sums are the same in any order.
//
// On two Zen 5 cores, it makes `hashcat -b -m 0` and `-m 100` 1.2 times as fast.

#include <llvm/IR/PatternMatch.h>

#include "compiler/ir/address_spaces.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/vectors.h"
#include "compiler/kernel/emitted.h"
#include "compiler/peepholes/peepholes.h"
#include "compiler/target/estimates.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

class Chains {
 public:
  explicit Chains(BasicBlock& block) : block_(block) {
    for (Instruction& instruction : block) {
      unsigned depth = 0;
      if (!isa<PHINode>(instruction))
        for (const Value* operand : instruction.operands()) depth = std::max(depth, depths_.lookup(operand) + 1);
      depths_[&instruction] = depth;
      longest_ = std::max(longest_, depth);
    }
  }

  void shorten() {
    if (longest_ < estimate::longChain) return;
    for (Instruction& sum : make_early_inc_range(block_))
      if (sum.getOpcode() == Instruction::Add && sum.getType()->isVectorTy()) reorder(sum);
  }

 private:
  bool isPartialSum(Value* value) const {
    return match(value, m_OneUse(m_Add(m_Value(), m_Value()))) && cast<Instruction>(value)->getParent() == &block_;
  }

  Use& earlierTerm(Instruction& sum) const {
    return sum.getOperandUse(depths_.lookup(sum.getOperand(1)) < depths_.lookup(sum.getOperand(0)));
  }

  void reorder(Instruction& sum) {
    Use& addend = earlierTerm(sum);
    Value* rest = sum.getOperand(1 - addend.getOperandNo());
    if (depths_.contains(addend)) return;
    if (!isPartialSum(rest)) {
      if (isPartialSum(&sum)) addend.set(hidden(addend, sum));
      return;
    }
    addToEarliestTerm(*cast<Instruction>(rest), addend);
    sum.replaceAllUsesWith(rest);
    depths_.erase(&sum);
    sum.eraseFromParent();
  }

  void addToEarliestTerm(Instruction& sum, Value* addend) {
    sum.dropPoisonGeneratingFlags();
    Use& term = earlierTerm(sum);
    if (isPartialSum(term)) return addToEarliestTerm(*cast<Instruction>(term), addend);
    Value* added = IRBuilder<>(&sum).CreateAdd(term, hidden(addend, sum));
    const unsigned depth = depths_.lookup(term) + 1;
    depths_[added] = depth;
    term.set(added);
  }

  Value* hidden(Value* addend, Instruction& user) {
    const APInt* number = nullptr;
    if (!match(addend, m_APInt(number))) return addend;
    IRBuilder<> builder(&user);
    Constant* value = builder.getInt(*number);
    auto* variable = new GlobalVariable(*block_.getModule(), value->getType(), true, GlobalValue::PrivateLinkage, value,
                                        "addend", nullptr, GlobalValue::NotThreadLocal, ConstantSpace);
    LoadInst* load = builder.CreateLoad(value->getType(), variable);
    markInvariant(*load);
    return builder.CreateVectorSplat(laneCount(addend), load);
  }

  BasicBlock& block_;
  DenseMap<const Value*, unsigned> depths_;
  unsigned longest_ = 0;
};

}  // namespace

void shortenChains(Compilation& compilation) {
  // Elsewhere, the vectorizer gives a chain several registers, which run side by side.
  if (!compilation.keepsVectors) return;
  for (Function& function : emittedFunctions(compilation.module))
    for (BasicBlock& block : function) Chains(block).shorten();
}

}  // namespace weft::compiler
