// OpenCL 1.2 has no atomic addition of floats, so programs write a loop that retries a compare-exchange. This turns
// such a loop into the one operation that it stands for. The lanes then need no retries among themselves, and in local
// memory it becomes a plain addition.

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

Value* withoutCast(Value* value) { return isa<BitCastInst>(value) ? cast<User>(value)->getOperand(0) : value; }

class RetryLoop {
 public:
  /// For a block that is a loop by itself.
  RetryLoop(BasicBlock& block, AtomicCmpXchgInst& exchange)
      : block_(block),
        exchange_(exchange),
        expected_(dyn_cast<Instruction>(withoutCast(exchange.getCompareOperand()))) {}

  bool replace() {
    auto* sum = dyn_cast<BinaryOperator>(withoutCast(exchange_.getNewValOperand()));
    if (!sum || !isInside(expected_) || !endsOnSuccess() || !retriesAfresh() || !doesNothingElse()) return false;
    const bool adds = sum->getOpcode() == Instruction::FAdd;
    const unsigned side = adds && withoutCast(sum->getOperand(1)) == expected_;
    Value* amount = sum->getOperand(1 - side);
    if ((!adds && sum->getOpcode() != Instruction::FSub) || sum->getType()->isVectorTy() ||
        withoutCast(sum->getOperand(side)) != expected_ || isInside(amount) || isInside(exchange_.getPointerOperand()))
      return false;

    IRBuilder<> builder(&block_, block_.getFirstInsertionPt());
    Value* old =
        builder.CreateAtomicRMW(adds ? AtomicRMWInst::FAdd : AtomicRMWInst::FSub, exchange_.getPointerOperand(), amount,
                                exchange_.getAlign(), exchange_.getSuccessOrdering());
    Value* outcome = builder.CreateInsertValue(PoisonValue::get(exchange_.getType()),
                                               builder.CreateBitCast(old, exchange_.getCompareOperand()->getType()), 0);
    exchange_.replaceAllUsesWith(builder.CreateInsertValue(outcome, builder.getTrue(), 1));
    expected_->replaceAllUsesWith(builder.CreateBitCast(old, expected_->getType()));
    auto* guess = isa<PHINode>(expected_) ? firstGuess() : nullptr;
    exchange_.eraseFromParent();
    expected_->eraseFromParent();
    if (guess && guess->use_empty()) guess->eraseFromParent();
    auto* branch = cast<BranchInst>(block_.getTerminator());
    branch->setCondition(builder.getInt1(branch->getSuccessor(0) != &block_));
    ConstantFoldTerminator(&block_);
    return true;
  }

 private:
  bool isInside(const Value* value) const {
    return isa_and_present<Instruction>(value) && cast<Instruction>(value)->getParent() == &block_;
  }
  bool isFound(Value* value) const { return match(withoutCast(value), m_ExtractValue<0>(m_Specific(&exchange_))); }

  bool endsOnSuccess() const {
    const auto* branch = cast<BranchInst>(block_.getTerminator());
    if (!branch->isConditional() || branch->getSuccessor(0) == branch->getSuccessor(1)) return false;
    const bool leavesIfTrue = branch->getSuccessor(1) == &block_;
    if (match(branch->getCondition(), m_ExtractValue<1>(m_Specific(&exchange_)))) return leavesIfTrue;
    const auto* test = dyn_cast<ICmpInst>(branch->getCondition());
    if (!test || test->getPredicate() != (leavesIfTrue ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE)) return false;
    const unsigned side = isFound(test->getOperand(1));
    return isFound(test->getOperand(side)) && withoutCast(test->getOperand(1 - side)) == expected_;
  }

  /// Each try expects what the last one found, or what it has just read.
  bool retriesAfresh() const {
    if (const auto* phi = dyn_cast<PHINode>(expected_)) return isFound(phi->getIncomingValueForBlock(&block_));
    return isa<LoadInst>(expected_) && getLoadStorePointerOperand(expected_) == exchange_.getPointerOperand();
  }

  /// The read before the loop, which the program made volatile only for the loop's sake.
  LoadInst* firstGuess() const {
    for (Value* source : expected_->operands())
      if (auto* load = dyn_cast<LoadInst>(source);
          load && !load->isAtomic() && load->getPointerOperand() == exchange_.getPointerOperand())
        return load;
    return nullptr;
  }

  bool doesNothingElse() const {
    return all_of(block_, [&](const Instruction& each) {
      return &each == expected_ || &each == &exchange_ ||
             (!isa<PHINode>(each) && !each.mayHaveSideEffects() && !each.mayReadFromMemory());
    });
  }

  BasicBlock& block_;
  AtomicCmpXchgInst& exchange_;
  Instruction* expected_;
};

}  // namespace

bool recognizeFloatAtomics(Function& function) {
  bool changed = false;
  for (BasicBlock& block : function) {
    if (!isa<BranchInst>(block.getTerminator()) || !is_contained(successors(&block), &block)) continue;
    const auto exchange = find_if(block, IsaPred<AtomicCmpXchgInst>);
    changed |= exchange != block.end() && RetryLoop(block, cast<AtomicCmpXchgInst>(*exchange)).replace();
  }
  return changed;
}

}  // namespace weft::compiler
