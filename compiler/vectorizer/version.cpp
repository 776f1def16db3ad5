#include "compiler/vectorizer/version.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/lowering/lowering.h"
#include "compiler/regions/private_arrays.h"
#include "compiler/regions/regions.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;
namespace {

Function* copyOf(const Region& region, StringRef suffix, ArrayRef<Guard> assumed) {
  ValueToValueMapTy copies;
  Function* copy = CloneFunction(region.function, copies);
  copy->setName(region.function->getName() + suffix);
  for (const Guard& guard : assumed) {
    Value* outcome = isa<Constant>(guard.outcome) ? guard.outcome : &*copies[guard.outcome];
    copies[guard.decided]->replaceAllUsesWith(outcome);
  }
  return copy;
}

void layOutPrivateArrays(Compilation& compilation, Function& function, const LaneGrid& grid) {
  const uint64_t lanes = grid.width * grid.rows;
  for (AllocaInst* alloca : privateArraysOf(function)) {
    PrivateArray array(*alloca);
    IRBuilder<> builder(alloca);
    Type* type = ArrayType::get(builder.getInt8Ty(), array.bytes() * lanes);
    array.moveTo(addPlaceholder(compilation, Placeholder::Kind::Private, "private", type, 0, array.alignment()),
                 builder.CreateZExt(contextArgument(function, Context::Lane), builder.getInt64Ty()),
                 builder.getInt64(lanes));
  }
}

Version prepare(Compilation& compilation, Function& function, const LaneGrid& grid, bool full) {
  const KernelJob& job = compilation.job;
  const bool thorough = job.kernel.optimize && !job.facts.draft;
  if (grid.width > 1 && thorough)
    selectPrivateElements(function, grid.vectorAxis(), compilation.machine.capabilities());
  layOutPrivateArrays(compilation, function, grid);
  if (grid.width == 1 && thorough && job.target.vectorWidth == 0)
    vectorizeStreamingLoops(function, compilation.optimizer);
  if (grid.width > 1 && thorough) {
    splitAccumulators(function, grid.vectorAxis(), compilation.machine.capabilities(), compilation.optimizer);
    unrollRowWalks(function, grid.vectorAxis(), compilation.optimizer);
  }
  if (grid.width > 1) {
    groupAccesses(function, ShapeAnalysis(BlockOrder(function), grid.vectorAxis()).shapes, compilation.optimizer);
    compilation.optimizer.run(function, "dce");
  }
  const BlockOrder order(function);
  const ShapeAnalysis analysis(order, grid.vectorAxis());
  narrowOffsets(function, analysis.shapes);
  Value* entryMask = full || grid.width == 1 ? cast<Value>(ConstantInt::getTrue(function.getContext()))
                                             : contextArgument(function, Context::Active);
  return {&function, grid, linearize(function, order, analysis.divergence, entryMask)};
}

}  // namespace

Version makeInteriorVersion(Compilation& compilation, const Region& region, const RegionPlan& plan) {
  Function& function = *copyOf(region, ".interior", plan.guards);
  if (!plan.guards.empty()) {
    compilation.optimizer.run(function, "instsimplify,simplifycfg,early-cse,dce");
    canonicalize(function, compilation.optimizer);
  }
  LaneGrid grid = plan.grid;
  if (grid.rows > 1 && ShapeAnalysis(BlockOrder(function), grid.rowAxis()).divergence.any()) grid.rows = 1;
  return prepare(compilation, function, grid, true);
}

Version makeGeneralVersion(Compilation& compilation, const Region& region, const RegionPlan& plan) {
  const LaneGrid grid{plan.grid.dimension, plan.generalWidth, plan.grid.rowDimension};
  const uint32_t extent = compilation.space.knownExtent(grid.dimension);
  return prepare(compilation, *copyOf(region, ".general", {}), grid, extent && extent % grid.width == 0);
}

}  // namespace weft::compiler
