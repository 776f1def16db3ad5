// Where each work-item walks along its own row, as in a matrix times a vector, every load is a gather. Unrolling the
// walk puts neighbouring loads side by side, to be grouped and transposed. The order of the arithmetic is kept.

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "compiler/analysis/addresses.h"
#include "compiler/analysis/streaming_loops.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr unsigned largestBody = 80;

/// The iterations that make a whole group of some load, or 0.
unsigned iterationsPerGroup(const Loop& loop, const ShapeAnalysis& analysis) {
  BasicBlock& body = *loop.getHeader();
  if (loop.getNumBlocks() != 1 || body.size() > largestBody || analysis.divergence.isDivergent(loop)) return 0;
  if (any_of(body, [](const Instruction& each) { return isSubGroupOperation(primitiveCalledBy(each)); })) return 0;
  for (Instruction& instruction : body) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    if (!load) continue;
    const AccessPattern pattern = AccessPattern::of(*load, analysis.shapes);
    if (pattern.kind == AccessPattern::Uniform || pattern.kind == AccessPattern::Likely || pattern.isContiguous())
      continue;
    if ((pattern.bytes == 4 || pattern.bytes == 8) && stepOf(load->getPointerOperand(), loop) == pattern.bytes)
      return groupBytes / pattern.bytes;
  }
  return 0;
}

}  // namespace

void unrollRowWalks(Function& function, Axis axis, Optimizer& optimizer) {
  const BlockOrder order(function);
  if (order.loops().empty()) return;
  const ShapeAnalysis analysis(order, axis);
  bool changed = false;
  optimizer.withAnalyses(function, [&](const Optimizer::Analyses& analyses) {
    SmallVector<std::pair<BasicBlock*, unsigned>> walks;
    for (const Loop* loop : order.loops().getLoopsInPreorder())
      if (const unsigned count = iterationsPerGroup(*loop, analysis)) walks.emplace_back(loop->getHeader(), count);

    OptimizationRemarkEmitter remarks(&function, nullptr);
    for (auto [header, count] : walks) {
      UnrollLoop(analyses.loops.getLoopFor(header), {.Count = count, .Runtime = true, .AllowExpensiveTripCount = true},
                 &analyses.loops, &analyses.evolution, &analyses.dominators, &analyses.assumptions, &analyses.costs,
                 &remarks, true);
      changed = true;
    }
  });
  if (!changed) return;
  for (Instruction& hint : make_early_inc_range(instructions(function)))
    if (isa<AssumeInst>(hint)) hint.eraseFromParent();
  optimizer.run(function, "simplifycfg");
  canonicalize(function, optimizer);
}

}  // namespace weft::compiler
