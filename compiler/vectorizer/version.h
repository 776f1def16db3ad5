// A copy of a region, made ready for widening over one lane grid.
#pragma once

#include "compiler/vectorizer/linearize.h"
#include "compiler/vectorizer/plan.h"

namespace weft::compiler {

struct Version {
  llvm::Function* function = nullptr;
  LaneGrid grid;
  BlockMasks masks;
};

/// The copy for whole vectors that pass every guard. It has fewer rows than planned if they turn out to disagree.
Version makeInteriorVersion(Compilation& compilation, const Region& region, const RegionPlan& plan);
Version makeGeneralVersion(Compilation& compilation, const Region& region, const RegionPlan& plan);

}  // namespace weft::compiler
