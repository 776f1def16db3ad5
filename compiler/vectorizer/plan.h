// Chooses, for each region, which work-items run together.
#pragma once

#include "compiler/kernel/compilation.h"
#include "compiler/vectorizer/guards.h"

namespace weft::compiler {

/// `width` neighbours along one dimension share each vector, and `rows` such vectors along another run interleaved.
/// A value is computed once for each of the two that it depends on, which is register tiling.
struct LaneGrid {
  unsigned dimension = 0;
  unsigned width = 1;
  unsigned rowDimension = 1;
  unsigned rows = 1;

  Axis vectorAxis() const { return {Axis::Vector, dimension, width}; }
  Axis rowAxis() const { return {Axis::Line, rowDimension}; }
};

struct RegionPlan {
  /// The region only sets values that the group shares, so one work-item stands for all.
  bool runsOnce = false;
  LaneGrid grid;
  std::vector<Guard> guards;
  /// A copy for full vectors that pass every guard, and a general one, with one row and masks, for all others.
  bool hasInterior = false;
  bool hasGeneral = true;
  unsigned generalWidth = 1;
  bool transposes = false;  ///< As in CodeInfo.
  /// Why the region is not vectorized, if it is not.
  llvm::StringRef obstacle;
  /// Instructions for each work-item.
  double cost = 0;
};

RegionPlan planRegion(const Compilation& compilation, const Region& region);

}  // namespace weft::compiler
