#include "compiler/vectorizer/guards.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>

#include "compiler/ir/annotations.h"
#include "compiler/ir/item_function.h"
#include "compiler/regions/regions.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

/// Each guard costs a few instructions for every row.
constexpr size_t mostGuards = 48;

/// What a value can be computed from before the region runs.
enum Source : unsigned { Constants = 0, LoopIds = 1, GroupPosition = 2, Unavailable = 4 };

bool isWork(const Instruction& instruction, bool ragged) {
  // Where work-items may part, only running all of them shows which barriers are reached.
  return instruction.mayHaveSideEffects() && (ragged || !setsSharedState(instruction));
}

/// Calls `visit` for each condition that must have a certain value if `condition` is to be `outcome`.
void forEachImplied(Value* condition, bool outcome, function_ref<void(Instruction&, bool)> visit) {
  Value* a = nullptr;
  Value* b = nullptr;
  if (match(condition, m_Not(m_Value(a)))) return forEachImplied(a, !outcome, visit);
  if (outcome ? match(condition, m_LogicalAnd(m_Value(a), m_Value(b)))
              : match(condition, m_LogicalOr(m_Value(a), m_Value(b)))) {
    forEachImplied(a, outcome, visit);
    return forEachImplied(b, outcome, visit);
  }
  if (auto* atom = dyn_cast<Instruction>(condition)) visit(*atom, outcome);
}

class GuardFinder {
 public:
  GuardFinder(const BlockOrder& order, const Shapes& line, bool ragged) : order_(order), line_(line), ragged_(ragged) {}

  std::vector<Guard> run() {
    findSkippingGuards();
    for (BasicBlock* block : order_.blocks())
      for (Instruction& instruction : *block) {
        if (auto* clamp = dyn_cast<MinMaxIntrinsic>(&instruction)) addClamp(*clamp);
        if (auto* branch = dyn_cast<BranchInst>(&instruction); branch && branch->isConditional())
          addBorderTest(*branch);
      }
    return std::move(guards_);
  }

 private:
  unsigned sourcesOf(const Value* value) {
    if (const auto* argument = dyn_cast<Argument>(value)) {
      const unsigned index = argument->getArgNo();
      if (index == indexOf(Context::Lane) || index == indexOf(Context::Active)) return Unavailable;
      return index < indexOf(Context::Origin) ? LoopIds : index < indexOf(Context::Launch) ? GroupPosition : Constants;
    }
    const auto* instruction = dyn_cast<Instruction>(value);
    if (!instruction) return Constants;
    if (const auto known = sources_.find(value); known != sources_.end()) return known->second;
    const bool pure = !instruction->mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(instruction);
    unsigned sources = pure || isInvariantLoad(*instruction) ? Constants : Unavailable;
    for (const Value* operand : instruction->operands())
      if (!(sources & Unavailable)) sources |= sourcesOf(operand);
    return sources_[value] = sources;
  }

  /// Follows the branches from the entry that have no work before them, nor behind one of their sides.
  void findSkippingGuards() {
    const auto hasWork = [&](const BasicBlock& block) {
      return any_of(block, [&](const Instruction& each) { return isWork(each, ragged_); });
    };
    DenseSet<const BasicBlock*> idle;
    for (const BasicBlock* block : reverse(order_.blocks()))
      if (!hasWork(*block) && all_of(successors(block), [&](const BasicBlock* next) { return idle.contains(next); }))
        idle.insert(block);

    for (const BasicBlock* block = order_.blocks().front(); !hasWork(*block) && !order_.loops().getLoopFor(block);) {
      const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
      if (!branch) return;
      const bool worksIfTrue = !idle.contains(branch->getSuccessor(0));
      if (branch->isConditional()) {
        if (worksIfTrue == !idle.contains(branch->getSuccessor(1))) return;
        forEachImplied(branch->getCondition(), worksIfTrue,
                       [&](Instruction& atom, bool outcome) { addCondition(atom, outcome, true); });
      }
      block = branch->getSuccessor(branch->isConditional() && !worksIfTrue);
    }
  }

  /// The side that a test of the position is expected to take.
  bool usualOutcome(const BranchInst& branch) const {
    if (match(branch.getCondition(), m_LogicalAnd())) return true;
    if (match(branch.getCondition(), m_LogicalOr())) return false;
    const auto weight = [&](unsigned side) {
      const BasicBlock* next = branch.getSuccessor(side);
      return next->getSinglePredecessor() ? order_.dominatedSize(next) : 0;
    };
    const auto* comparison = dyn_cast<ICmpInst>(branch.getCondition());
    if (comparison && comparison->isEquality()) return comparison->getPredicate() == CmpInst::ICMP_NE;
    return weight(0) >= weight(1);
  }

  void addBorderTest(const BranchInst& branch) {
    uint64_t ifTrue = 0;
    uint64_t ifFalse = 0;
    const bool expected = extractBranchWeights(branch, ifTrue, ifFalse);
    forEachImplied(branch.getCondition(), expected ? ifTrue > ifFalse : usualOutcome(branch),
                   [&](Instruction& atom, bool outcome) {
                     // A test of the local id alone splits every group, and one of the arguments alone is no border.
                     const bool atBorder = sourcesOf(&atom) == (LoopIds | GroupPosition);
                     const auto* comparison = dyn_cast<ICmpInst>(&atom);
                     const bool singlesOut = comparison && comparison->isEquality() &&
                                             (comparison->getPredicate() == CmpInst::ICMP_EQ) == outcome;
                     if (expected || (atBorder && !singlesOut)) addCondition(atom, outcome, false);
                   });
  }

  void addCondition(Instruction& condition, bool outcome, bool skips) {
    Constant* value = ConstantInt::getBool(condition.getContext(), outcome);
    if (line_.isUniform(&condition))
      return add({&condition, value, CmpInst::ICMP_EQ, &condition, value, Shape::uniform(), skips});
    if (auto* comparison = dyn_cast<ICmpInst>(&condition))
      addComparison(condition, value, outcome ? comparison->getPredicate() : comparison->getInversePredicate(),
                    comparison->getOperand(0), comparison->getOperand(1), skips);
  }

  void addClamp(MinMaxIntrinsic& clamp) {
    if (line_.isUniform(&clamp)) return;
    const bool boundFirst = line_.isUniform(clamp.getLHS());
    Value* subject = clamp.getArgOperand(boundFirst);
    // The inner of two nested clamps is gone wherever the outer is.
    for (const Guard& inner : guards_)
      if (inner.decided == subject) subject = inner.outcome;
    if (sourcesOf(subject) == (LoopIds | GroupPosition))
      addComparison(clamp, subject, CmpInst::getNonStrictPredicate(clamp.getPredicate()), subject,
                    clamp.getArgOperand(!boundFirst), false);
  }

  void addComparison(Instruction& decided, Value* outcome, CmpInst::Predicate predicate, Value* subject, Value* bound,
                     bool skips) {
    if (line_.isUniform(subject)) {
      std::swap(subject, bound);
      predicate = CmpInst::getSwappedPredicate(predicate);
    }
    const Shape shape = line_(subject);
    const bool linear = shape.isExact() && (shape.kind == Shape::Affine || AbsoluteValue(shape.stride) <= INT32_MAX);
    if (linear && line_.isUniform(bound) &&
        (subject->getType()->isIntegerTy(32) || subject->getType()->isIntegerTy(64)))
      add({&decided, outcome, predicate, subject, bound, shape, skips});
  }

  void add(const Guard& guard) {
    const bool available = !((sourcesOf(guard.subject) | sourcesOf(guard.bound)) & Unavailable);
    const bool isNew = none_of(guards_, [&](const Guard& other) { return other.decided == guard.decided; });
    if (available && isNew && guards_.size() < mostGuards) guards_.push_back(guard);
  }

  const BlockOrder& order_;
  const Shapes& line_;
  bool ragged_;
  std::vector<Guard> guards_;
  DenseMap<const Value*, unsigned> sources_;
};

}  // namespace

std::vector<Guard> findGuards(const BlockOrder& order, const Shapes& line, bool ragged) {
  return GuardFinder(order, line, ragged).run();
}

bool doesWork(const Function& region, bool ragged) {
  return any_of(instructions(region), [&](const Instruction& each) { return isWork(each, ragged); });
}

}  // namespace weft::compiler
