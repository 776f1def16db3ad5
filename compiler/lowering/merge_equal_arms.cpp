// An optimizing producer removes partial redundancy: where one arm of a branch computes an index that is needed after
// the join, it computes it in the other arm too, and merges both with a phi. A phi hides that the index is linear in
// the id. This computes it once at the join instead, which is legal because the operations are pure and cannot trap.

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// The most operations that one phi is replaced by.
constexpr unsigned largestExpression = 16;

/// What stands at one place of an expression, in each arm.
using Arms = SmallVector<Value*, 2>;

Arms operandsOf(const Arms& arms, unsigned index) {
  return map_to_vector<2>(arms, [&](Value* each) { return cast<Instruction>(each)->getOperand(index); });
}

class Merger {
 public:
  Merger(PHINode& phi, const DominatorTree& dominators) : join_(*phi.getParent()), dominators_(dominators) {}

  bool areEqual(const Arms& arms) {
    if (isAvailable(arms)) return true;
    const auto* first = dyn_cast<Instruction>(arms[0]);
    if (!first || !isa<BinaryOperator, CastInst, GetElementPtrInst>(first) || !isSafeToSpeculativelyExecute(first) ||
        ++size_ > largestExpression)
      return false;
    return all_of(arms,
                  [&](Value* each) {
                    return isa<Instruction>(each) && first->isSameOperationAs(cast<Instruction>(each));
                  }) &&
           all_of(seq(first->getNumOperands()), [&](unsigned index) { return areEqual(operandsOf(arms, index)); });
  }

  Value* compute(const Arms& arms, BasicBlock::iterator before) const {
    if (isAvailable(arms)) return arms[0];
    Instruction* merged = cast<Instruction>(arms[0])->clone();
    for (Use& operand : merged->operands()) operand = compute(operandsOf(arms, operand.getOperandNo()), before);
    for (const Value* each : arms) merged->andIRFlags(each);
    merged->insertBefore(before);
    return merged;
  }

 private:
  bool isAvailable(const Arms& arms) const {
    const auto* instruction = dyn_cast<Instruction>(arms[0]);
    return all_equal(arms) && (!instruction || dominators_.properlyDominates(instruction->getParent(), &join_));
  }

  BasicBlock& join_;
  const DominatorTree& dominators_;
  unsigned size_ = 0;
};

}  // namespace

void mergeEqualArms(Function& function) {
  const DominatorTree dominators(function);
  for (BasicBlock& block : function)
    for (PHINode& phi : make_early_inc_range(block.phis())) {
      const Arms arms(phi.incoming_values());
      Merger merger(phi, dominators);
      if (arms.size() < 2 || !phi.getType()->isIntOrPtrTy() || !merger.areEqual(arms)) continue;
      phi.replaceAllUsesWith(merger.compute(arms, block.getFirstInsertionPt()));
      phi.eraseFromParent();
    }
}

}  // namespace weft::compiler
