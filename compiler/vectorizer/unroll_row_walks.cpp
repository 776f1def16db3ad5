// Where each work-item walks along its own row, as in a matrix times a vector, every load is a gather. Unrolling the
// walk puts neighbouring loads side by side, to be grouped and transposed. The order of the arithmetic is kept.

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "compiler/analysis/addresses.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"
#include "compiler/vectorizer/accesses.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr unsigned largestBody = 80;

/// The bytes by which an address moves in each iteration, if that is a constant.
std::optional<int64_t> stepOf(Value* pointer, const Loop& loop, ScalarEvolution& evolution) {
  LinearAddress address = LinearAddress::of(pointer);
  address.terms[address.base] = 1;
  int64_t step = 0;
  for (auto [term, factor] : address.terms) {
    if (loop.isLoopInvariant(term)) continue;
    const auto* recurrence = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(term));
    const auto* amount = recurrence ? dyn_cast<SCEVConstant>(recurrence->getStepRecurrence(evolution)) : nullptr;
    if (!amount || amount->getAPInt().getSignificantBits() > 16) return std::nullopt;
    step += factor * amount->getAPInt().getSExtValue();
  }
  return step;
}

/// The iterations that make a whole group of some load, or 0.
unsigned iterationsPerGroup(const Loop& loop, const ShapeAnalysis& analysis, ScalarEvolution& evolution) {
  BasicBlock& body = *loop.getHeader();
  if (loop.getNumBlocks() != 1 || body.size() > largestBody || analysis.divergence.isDivergent(loop)) return 0;
  if (any_of(body, [](const Instruction& each) { return isSubGroupOperation(primitiveCalledBy(each)); })) return 0;
  for (Instruction& instruction : body) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    if (!load) continue;
    const AccessPattern pattern = AccessPattern::of(*load, analysis.shapes);
    if (pattern.kind == AccessPattern::Uniform || pattern.kind == AccessPattern::Likely || pattern.isContiguous())
      continue;
    if ((pattern.bytes == 4 || pattern.bytes == 8) &&
        stepOf(load->getPointerOperand(), loop, evolution) == pattern.bytes)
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
      if (const unsigned count = iterationsPerGroup(*loop, analysis, analyses.evolution))
        walks.emplace_back(loop->getHeader(), count);

    OptimizationRemarkEmitter remarks(&function, nullptr);
    for (auto [header, count] : walks) {
      UnrollLoop(analyses.loops.getLoopFor(header), {.Count = count, .Runtime = true, .AllowExpensiveTripCount = true},
                 &analyses.loops, &analyses.evolution, &analyses.dominators, &analyses.assumptions, &analyses.costs,
                 &remarks, true);
      changed = true;
    }
  });
  if (!changed) return;
  optimizer.run(function, "simplifycfg");
  canonicalize(function, optimizer);
}

}  // namespace weft::compiler
