// What a region costs for each work-item, as scalar code and over any lane grid. The unit is that of Costs.
#pragma once

#include <map>

#include "compiler/kernel/region.h"
#include "compiler/planning/access_strategy.h"
#include "compiler/planning/line_costs.h"
#include "compiler/planning/profile.h"

namespace weft::compiler {

/// What one instruction comes to in lanes along some dimension, for any number of them.
struct Operation {
  const llvm::Instruction* instruction;
  /// For each run of the function, and more where lanes are idle.
  double frequency;
  double once = 0, perRegister = 0, perLane = 0;
  std::optional<AccessSite> access;
  const llvm::Loop* loop = nullptr;
  bool missesCache = false;
};

struct Operations : std::vector<Operation> {
  /// An innermost loop, or a function without one.
  struct Body {
    Chains chains;
    double frequency;
  };
  llvm::SmallMapVector<const llvm::Loop*, Body, 2> bodies;
};

class CostModel {
 public:
  explicit CostModel(const Compilation& compilation) : compilation_(compilation), costs_(compilation.target().costs) {}

  /// `lines` hears what each instruction adds, here and below.
  double scalarCost(Profile& profile, LineCosts* lines = nullptr);

  Operations operationsOf(Profile& profile, const ShapeAnalysis& lanes);
  /// With `rowShapes`, what the rows share is paid for once.
  double vectorCost(const Operations& operations, const LaneGrid& grid, const Shapes* rowShapes = nullptr,
                    LineCosts* lines = nullptr) const;
  /// What is added by the accesses that miss the first-level cache.
  /// Scalar code pays that too, so it only tells one grid from another.
  double trafficCost(const Operations& operations, const LaneGrid& grid, const Shapes* rowShapes = nullptr) const;

  /// For each work-item, of the loads that could be gather instructions or not.
  double gatherCost(const Operations& operations) const;

 private:
  double costOf(const llvm::Instruction& instruction) const;
  void describeComputation(Operation& operation, const Shapes& shapes);
  void findBodies(const Profile& profile, Operations& operations) const;
  /// What waiting for chains adds to the work in each body.
  double stallCost(const Operations& operations, const llvm::SmallDenseMap<const llvm::Loop*, double>& work) const;
  double accessCost(const Operation& operation, unsigned width, unsigned rows) const;
  /// For each work-item. A width of 1 asks for the scalar cost.
  double costOfSubroutine(llvm::Function& subroutine, const Axis& axis);

  const Compilation& compilation_;
  const Costs& costs_;
  std::map<std::tuple<llvm::Function*, unsigned, unsigned, std::vector<bool>>, double> subroutines_;
};

}  // namespace weft::compiler
