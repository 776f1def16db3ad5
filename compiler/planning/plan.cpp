// Chooses for each region the cheapest lane grid that fits the registers and the budgets, or else to leave it scalar.
// The plan goes into the region's attributes. No instruction changes, and no later stage overrules it.

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/analysis/locks.h"
#include "compiler/ir/attribute_records.h"
#include "compiler/ir/primitives.h"
#include "compiler/planning/grids.h"
#include "compiler/planning/guards.h"
#include "compiler/planning/planning.h"
#include "compiler/target/budgets.h"

namespace weft::compiler {
using namespace llvm;
namespace {

struct Outcome {
  RegionPlan plan;
  StringRef obstacle;  ///< Why the region is not vectorized, if it is not.
  double cost = 0;     ///< For each work-item.
  bool transposes = false;
  double gatherCost = 0;  ///< The part of the cost that a gather instruction could take over.
  /// The grids that are one step from the plan's, each with its cost as a multiple of the plan's.
  std::vector<std::pair<double, LaneGrid>> neighbours;
  LineCosts lines;  ///< Only for a report.
};

class Planner : Outcome {
 public:
  Planner(const Compilation& compilation, CostModel& costs, Function& region)
      : compilation_(compilation),
        target_(compilation.target()),
        costs_(costs),
        profile_(region, compilation.optimizer),
        room_(compilation, region),
        forcedWidth_(compilation.job.target.vectorWidth),
        asked_(compilation.plan.gridOf(regionNumberOf(region))) {
    if (asked_ && (forcedWidth_ || !room_.mayHoldLanes(asked_->dimension))) asked_.reset();
  }

  Outcome run() {
    const bool inLockStep = hasSubGroupOperations(order().function());
    if (inLockStep)
      plan.grid.width = plan.generalWidth = compilation_.space.lockStepSize;
    else
      obstacle = findObstacle();
    const bool hasChoice = !inLockStep && obstacle.empty();
    if (hasChoice) plan.grid = LaneGrid::oneRow(chooseDimension(), 1);
    if (compilation_.effort == Effort::Full) guards_ = findGuards(order(), plan.grid.dimension, compilation_.optimizer);
    if (hasChoice && room_.mayGrow)
      profile_.shortenSharedLoops(plan.grid.dimension, room_.probe(plan.grid.dimension).width);
    profile_.assume(decidedByGuards());
    cost = costs_.scalarCost(profile_, compilation_.report ? &lines : nullptr);
    if (hasChoice) chooseGrid();
    chooseVersions();
    return *this;
  }

 private:
  const BlockOrder& order() const { return profile_.order; }
  uint32_t extent(unsigned dimension) const { return compilation_.space.knownExtent(dimension); }

  StringRef findObstacle() const {
    if (compilation_.effort == Effort::Unoptimized) return "optimization is disabled";
    if (forcedWidth_ == 1) return "the width is set to 1";
    if (compilation_.keepsVectors) return "it has few work-items, or is written in wide vectors already";
    if (mayWaitForAnotherItem(order().function(), order().loops())) return "a loop may wait for another work-item";
    if (room_.privateBytes * 4 > budget::privateArrays) return "its private arrays are too large";
    return {};
  }

  unsigned chooseDimension() {
    if (asked_) return asked_->dimension;
    const auto candidates =
        to_vector(make_filter_range(seq(dimensionCount), [&](unsigned each) { return room_.mayHoldLanes(each); }));
    if (candidates.size() < 2) return candidates.empty() ? 0 : candidates.front();
    SmallVector<std::pair<double, unsigned>> ranks;
    for (const unsigned dimension : candidates) {
      const LaneGrid grid = room_.probe(dimension);
      const Operations operations = costs_.operationsOf(profile_, ShapeAnalysis(order(), grid.vectorAxis()));
      const double rank =
          costs_.vectorCost(operations, grid) * room_.idleFactor(grid) + costs_.trafficCost(operations, grid);
      ranks.emplace_back(rank * (dimension == 0 ? 1 : estimate::gainForOtherDimension), dimension);
    }
    sort(ranks);
    neighbours.emplace_back(ranks[1].first / ranks[0].first, room_.probe(ranks[1].second));
    return ranks[0].second;
  }

  Assumptions decidedByGuards() const {
    Assumptions assumptions;
    for (const Guard& guard : guards_) assumptions[guard.decided] = guard.outcome;
    return assumptions;
  }

  bool singlesOutOneItem() const {
    return any_of(guards_, [](const Guard& guard) {
      return guard.skips && guard.predicate == CmpInst::ICMP_EQ && !guard.shape.isUniform();
    });
  }

  void chooseGrid() {
    if (!forcedWidth_ && !asked_ && singlesOutOneItem()) {
      obstacle = "one work-item of each row does the work";
      return;
    }
    Grids grids(room_, costs_, profile_, plan.grid.dimension, decidedByGuards());
    const Candidate widened = grids.cheapest();
    const Candidate scalar{plan.grid, cost, cost + widened.traffic};
    const Candidate cheapest = forcedWidth_ || widened.cost <= scalar.cost ? widened : scalar;
    const auto evaluate = [&](const LaneGrid& grid) { return grid.width == 1 ? scalar : grids.costed(grid); };
    const Candidate chosen = asked_ ? evaluate(grids.nearestPossible({*asked_})) : cheapest;

    if (compilation_.effort == Effort::Full && !forcedWidth_)
      for (const LaneGrid& grid : chosen.grid.width == 1 ? SmallVector{widened.grid} : grids.neighboursOf(chosen.grid))
        if (grid != chosen.grid && grid != cheapest.grid)
          neighbours.emplace_back(evaluate(grid).rank / chosen.rank, grid);
    if (chosen.grid.width == 1) {
      obstacle = asked_ ? "the plan says so" : "most of the work would be done lane by lane";
      return;
    }
    cost = chosen.cost;
    plan.grid = chosen.grid;
    plan.generalWidth = std::min(chosen.grid.width, grids.nativeWidth());
    const Operations& operations = grids.operationsAt(chosen.grid.width);
    transposes = any_of(operations,
                        [](const Operation& each) { return each.access && each.access->isFarApart() && !each.loop; });
    gatherCost = costs_.gatherCost(operations);
    if (!compilation_.report) return;
    lines = {};
    costs_.vectorCost(operations, chosen.grid, nullptr, &lines);
  }

  /// They are solved for each row. If that is one vector, which runs once, its masks cost less.
  bool paysToSolveGuards() const {
    const uint32_t length = extent(plan.grid.dimension);
    const auto isClamp = [](const Guard& guard) { return !isa<Constant>(guard.outcome); };
    return length == 0 || length > plan.grid.width || plan.grid.width > target_.wordsPerRegister() ||
           plan.grid.rows > 1 || plan.grid.width == 1 || !order().loops().empty() || any_of(guards_, isClamp);
  }

  void chooseVersions() {
    const LaneGrid& grid = plan.grid;
    const uint32_t length = extent(grid.dimension);
    plan.hasGuards = !guards_.empty() && paysToSolveGuards();
    const bool isWhole = compilation_.space.isExtentMultipleOf(grid.dimension, grid.width) &&
                         (grid.rows == 1 || extent(grid.rowDimension));
    if (isWhole && !plan.hasGuards) {
      plan.hasInterior = true;
      plan.generalWidth = 0;
      return;
    }
    plan.hasInterior = grid.width > 1 && room_.mayGrow && room_.size <= budget::regionWithInterior &&
                       (length == 0 || length >= grid.width);
    if (plan.hasInterior) return;
    plan.grid = LaneGrid::oneRow(grid.dimension, grid.width);
    plan.generalWidth = grid.width;
  }

  const Compilation& compilation_;
  const TargetInfo& target_;
  CostModel& costs_;
  Profile profile_;
  const Room room_;
  unsigned forcedWidth_;
  std::optional<Grid> asked_;
  std::vector<Guard> guards_;
};

Outcome planRegion(const Compilation& compilation, CostModel& costs, Function& region) {
  if (!doesWork(region)) return {{.runsOnce = true}};
  if (compilation.effort != Effort::Full || LoopInfo(DominatorTree(region)).empty())
    return Planner(compilation, costs, region).run();
  // Finding the guards in loops adds comparisons, so such a region is studied in a copy.
  ValueToValueMapTy unused;
  Function* copy = CloneFunction(&region, unused);
  const Outcome outcome = Planner(compilation, costs, *copy).run();
  copy->eraseFromParent();
  return outcome;
}

/// Both lists are in the order of the regions' numbers.
void offerOtherPlans(Compilation& compilation, ArrayRef<Outcome> outcomes, ArrayRef<double> frequencies) {
  double total = 1e-9;
  double gathers = 0;
  for (auto [outcome, frequency] : zip_equal(outcomes, frequencies)) {
    total += outcome.cost * frequency;
    gathers += outcome.gatherCost * frequency;
  }
  for (auto [region, outcome, frequency] : enumerate(outcomes, frequencies))
    for (const auto& [ratio, grid] : outcome.neighbours) {
      const double promise = outcome.cost * frequency / total * (1 - ratio / estimate::errorOfCosts);
      if (promise >= estimate::leastPromise)
        compilation.otherPlans.emplace_back(promise, compilation.plan).second.grids[region] = grid;
    }
  if (const Costs& costs = compilation.target().costs; costs.gatherLane != unavailable)
    compilation.offer(&Plan::gathers, costs.gatherLane > costs.scalarLane, gathers / total / estimate::errorOfCosts);
}

}  // namespace

void planRegions(Compilation& compilation) {
  CostModel costs(compilation);
  CodeInfo& info = compilation.info;
  std::vector<Outcome> outcomes;
  std::vector<double> frequencies;
  double highest = 0;
  double highestOfAll = 0;
  LineCosts lines;
  for (Function* region : functionsWith(compilation.module, regionAttribute)) {
    const Outcome& outcome = outcomes.emplace_back(planRegion(compilation, costs, *region));
    frequencies.push_back(static_cast<double>(region->getFnAttributeAsParsedInteger(frequencyAttribute, 1)));
    const double cost = outcome.cost * frequencies.back();
    lines.add(outcome.lines, cost);
    region->addFnAttrs(attributesOf(region->getContext(), outcome.plan));
    if (!outcome.obstacle.empty()) region->addFnAttr(obstacleAttribute, outcome.obstacle);

    const LaneGrid& grid = outcome.plan.grid;
    info.transposes |= outcome.transposes;
    info.estimatedCost += static_cast<uint64_t>(std::min(outcome.cost, 1e12));
    if (cost > highestOfAll) std::tie(highestOfAll, info.width) = std::pair(cost, grid.width);
    if (cost > highest && grid.width > 1) {
      highest = cost;
      info.laneDimension = grid.dimension;
    }
    info.laneGrid[grid.dimension] = std::max(info.laneGrid[grid.dimension], grid.width);
    info.laneGrid[grid.rowDimension] = std::max(info.laneGrid[grid.rowDimension], grid.rows);
  }
  if (compilation.report) lines.print(*compilation.report);
  offerOtherPlans(compilation, outcomes, frequencies);
}

}  // namespace weft::compiler
