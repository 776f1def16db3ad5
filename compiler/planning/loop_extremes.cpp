#include "compiler/planning/loop_extremes.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "compiler/ir/item_function.h"

namespace weft::compiler {
using namespace llvm;
namespace {

// A value that starts within 2^30 of zero cannot wrap around in two loops of this many steps of this size.
constexpr int64_t margin = int64_t{1} << 30;
constexpr int64_t longestWalk = 1 << 13;
constexpr unsigned deepestNest = 2;

class ExtremesFinder {
 public:
  ExtremesFinder(Function& function, ScalarEvolution& evolution)
      : evolution_(evolution),
        expander_(evolution, "extreme", false),
        builder_(function.getEntryBlock().getTerminator()) {}

  std::optional<LoopExtremes> find(CmpInst::Predicate predicate, Value* left, Value* right, bool isExpected) {
    if (!left->getType()->isIntegerTy(32) || ICmpInst::isEquality(predicate)) return std::nullopt;
    const SCEV* subject = evolution_.getSCEV(left);
    const SCEV* bound = evolution_.getSCEV(right);
    if (!isa<SCEVAddRecExpr>(subject)) {
      std::swap(subject, bound);
      predicate = CmpInst::getSwappedPredicate(predicate);
    }
    extremes_.clear();
    small_.clear();
    if (!isa<SCEVAddRecExpr>(subject) || !(isExpected || followsId(subject)) || !isAvailable(bound) ||
        !collect(subject, 0))
      return std::nullopt;

    SmallVector<ICmpInst*> safe;
    for (const SCEV* each : small_) safe.push_back(isWithin(expand(each), -longestWalk, longestWalk));
    // To an unsigned comparison, passing zero is wrapping around.
    for (const SCEV* each : extremes_)
      safe.push_back(isWithin(expand(each), ICmpInst::isUnsigned(predicate) ? 0 : -margin, margin));
    LoopExtremes result{{safe, safe}, left};
    for (const SCEV* each : extremes_) {
      result.implying[true].push_back(compare(predicate, expand(each), expand(bound)));
      result.implying[false].push_back(compare(CmpInst::getInversePredicate(predicate), expand(each), expand(bound)));
    }
    return result;
  }

 private:
  /// Tests of a loop's own counter are not at a border of the range.
  static bool followsId(const SCEV* value) {
    return SCEVExprContains(value, [](const SCEV* part) {
      const auto* leaf = dyn_cast<SCEVUnknown>(part);
      const auto* argument = leaf ? dyn_cast<Argument>(leaf->getValue()) : nullptr;
      return argument && argument->getArgNo() < dimensionCount;
    });
  }

  bool isAvailable(const SCEV* value) const {
    return !isa<SCEVCouldNotCompute>(value) && expander_.isSafeToExpandAt(value, &*builder_.GetInsertPoint());
  }

  bool collect(const SCEV* value, unsigned depth) {
    const auto* walk = dyn_cast<SCEVAddRecExpr>(value);
    if (!walk) {
      extremes_.push_back(value);
      return isAvailable(value);
    }
    const SCEV* step = walk->getStepRecurrence(evolution_);
    const SCEV* trips = evolution_.getSymbolicMaxBackedgeTakenCount(walk->getLoop());
    if (depth == deepestNest || !isAvailable(step) || !isAvailable(trips) || trips->getType() != value->getType() ||
        followsId(step) || followsId(trips))
      return false;
    small_.insert(step);
    // The count is unsigned, so a small negative one must not pass.
    small_.insert(evolution_.getUMinExpr(trips, evolution_.getConstant(trips->getType(), longestWalk)));
    return collect(walk->getStart(), depth + 1) && collect(walk->evaluateAtIteration(trips, evolution_), depth + 1);
  }

  Value* expand(const SCEV* value) { return expander_.expandCodeFor(value, nullptr, builder_.GetInsertPoint()); }

  ICmpInst* compare(CmpInst::Predicate predicate, Value* left, Value* right) {
    ICmpInst*& known = comparisons_[{predicate, left, right}];
    return known ? known : known = builder_.Insert(new ICmpInst(predicate, left, right));
  }

  ICmpInst* isWithin(Value* value, int64_t begin, int64_t end) {
    Value*& shifted = shifted_[{value, begin}];
    if (!shifted) shifted = builder_.CreateAdd(value, builder_.getInt32(-begin));
    return compare(CmpInst::ICMP_ULT, shifted, builder_.getInt32(end - begin));
  }

  ScalarEvolution& evolution_;
  SCEVExpander expander_;
  IRBuilder<> builder_;
  SmallVector<const SCEV*> extremes_;
  SmallSetVector<const SCEV*, 4> small_;
  DenseMap<std::tuple<unsigned, Value*, Value*>, ICmpInst*> comparisons_;
  DenseMap<std::pair<Value*, int64_t>, Value*> shifted_;
};

/// Whether a branch is told which way the test will go, as that of a bounds check is.
bool isExpected(const Instruction& test) {
  return any_of(test.users(),
                [](const User* user) { return isa<BranchInst>(user) && hasBranchWeightMD(*cast<BranchInst>(user)); });
}

}  // namespace

LoopExtremesMap compareAtLoopExtremes(Function& function, Optimizer& optimizer) {
  LoopExtremesMap found;
  optimizer.withAnalyses(function, [&](const Optimizer::Analyses& analyses) {
    ExtremesFinder finder(function, analyses.evolution);
    for (Instruction& test : instructions(function)) {
      if (!isa<ICmpInst, MinMaxIntrinsic>(test) || !analyses.loops.getLoopFor(test.getParent())) continue;
      Value* left = test.getOperand(0);
      if (auto* inner = dyn_cast<MinMaxIntrinsic>(left); inner && isa<MinMaxIntrinsic>(test) && found.contains(inner))
        left = inner->getLHS();
      const CmpInst::Predicate predicate =
          isa<ICmpInst>(test) ? cast<ICmpInst>(test).getPredicate()
                              : CmpInst::getNonStrictPredicate(cast<MinMaxIntrinsic>(test).getPredicate());
      if (auto extremes = finder.find(predicate, left, test.getOperand(1), isExpected(test)))
        found[&test] = std::move(*extremes);
    }
  });
  return found;
}

}  // namespace weft::compiler
