// `for (i = id; i < n; i += step)` is a divergent loop, although the work-items of a row differ in one iteration at
// most. This puts a copy before it that runs while the row's last work-item is in bounds, and so all are. The copy is
// uniform and needs no masks; the original does what is left. The copy is marked, so that it can run breadth-first.

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/analysis/id_expressions.h"
#include "compiler/analysis/shapes.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

constexpr unsigned largestLoop = 400;
constexpr int64_t largestStride = 1 << 12;

struct GridStride {
  Loop* loop;
  PHINode* counter;
  Value* step;
  ICmpInst* test;  ///< The header's `counter < bound`.
};

bool canBeCopied(const Loop& loop) {
  unsigned size = 0;
  for (const BasicBlock* block : loop.blocks())
    for (const Instruction& instruction : *block) {
      const bool repeated = block == loop.getHeader() && instruction.mayHaveSideEffects();
      const auto* call = dyn_cast<CallInst>(&instruction);
      if (++size > largestLoop || repeated || (call && call->isConvergent())) return false;
    }
  return loop.getExitingBlock() == loop.getHeader() && loop.getLoopLatch() != loop.getHeader();
}

std::optional<GridStride> recognize(Loop& loop, const Shapes& line) {
  const auto* branch = cast<BranchInst>(loop.getHeader()->getTerminator());
  auto* test = branch->isConditional() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  if (!test || !loop.contains(branch->getSuccessor(0)) || !canBeCopied(loop)) return std::nullopt;
  if (loop.isLoopInvariant(test->getOperand(0))) test->swapOperands();
  auto* counter = dyn_cast<PHINode>(test->getOperand(0));
  Value* bound = test->getOperand(1);
  Value* step = nullptr;
  if (!counter || counter->getParent() != loop.getHeader() || !counter->getType()->isIntegerTy() ||
      !(ICmpInst::isLT(test->getPredicate()) || ICmpInst::isLE(test->getPredicate())) ||
      !match(counter->getIncomingValueForBlock(loop.getLoopLatch()), m_c_Add(m_Specific(counter), m_Value(step))))
    return std::nullopt;
  Value* start = counter->getIncomingValueForBlock(loop.getLoopPreheader());
  const Shape shape = line(start);
  const bool rises =
      shape.kind == Shape::Strided && shape.isExact() && shape.stride > 0 && shape.stride <= largestStride;
  if (!rises || counter->getType()->getIntegerBitWidth() < 32 || !line.isUniform(step) || !line.isUniform(bound) ||
      !loop.isLoopInvariant(step) || !loop.isLoopInvariant(bound) || IdSources()(start) & IdSources::Unavailable)
    return std::nullopt;
  return GridStride{&loop, counter, step, test};
}

void peel(const GridStride& walk, const ItemSpace& space) {
  Loop& loop = *walk.loop;
  BasicBlock* before = loop.getLoopPreheader();
  BasicBlock* header = loop.getHeader();
  Function& function = *header->getParent();
  IRBuilder<> builder(before->getTerminator());
  Value* start = walk.counter->getIncomingValueForBlock(before);
  const auto startAt = [&](Value* id) {
    SmallVector<Value*> arguments(make_pointer_range(function.args()));
    arguments[indexOf(Context::LoopId)] = id;
    return IdEvaluator(builder, arguments)(start);
  };
  Value* extent = space.extent(builder, contextArgument(function, Context::Launch), 0);
  Value* lowest = startAt(builder.getInt32(0));
  Value* highest = startAt(builder.CreateSub(extent, builder.getInt32(1)));

  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : loop.blocks())
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, ".together", &function));
  remapInstructionsInBlocks(blocks, copies);
  BasicBlock* together = blocks.front();
  auto* latch = cast<BasicBlock>(copies[loop.getLoopLatch()]);
  before->getTerminator()->replaceSuccessorWith(header, together);
  header->replacePhiUsesWith(before, together);
  for (PHINode& phi : header->phis()) phi.setIncomingValueForBlock(together, copies[&phi]);

  builder.SetInsertPoint(together->begin());
  PHINode* offset = builder.CreatePHI(walk.step->getType(), 2, "offset");
  offset->addIncoming(Constant::getNullValue(offset->getType()), before);
  offset->addIncoming(IRBuilder<>(latch->getTerminator()).CreateAdd(offset, walk.step), latch);
  builder.SetInsertPoint(together->getFirstNonPHIIt());
  copies[walk.counter]->replaceAllUsesWith(builder.CreateAdd(start, offset));
  auto* branch = cast<BranchInst>(together->getTerminator());
  builder.SetInsertPoint(branch);
  // If the row's counters are in order, none has wrapped around.
  const CmpInst::Predicate below = walk.test->getPredicate();
  Value* last = builder.CreateAdd(highest, offset);
  Value* ordered = builder.CreateICmp(CmpInst::getNonStrictPredicate(below), builder.CreateAdd(lowest, offset), last);
  branch->setCondition(builder.CreateAnd(ordered, builder.CreateICmp(below, last, walk.test->getOperand(1))));
  branch->setSuccessor(1, header);

  LLVMContext& context = function.getContext();
  MDNode* marks = MDNode::getDistinct(context, {nullptr, MDNode::get(context, MDString::get(context, gridStrideMark))});
  marks->replaceOperandWith(0, marks);
  latch->getTerminator()->setMetadata(LLVMContext::MD_loop, marks);
}

}  // namespace

void peelGridStrides(Compilation& compilation) {
  Function& item = compilation.item();
  if (compilation.keepsVectors || compilation.job.facts.draft || LoopInfo(DominatorTree(item)).empty()) return;
  compilation.optimizer.run(item, "loop-mssa(licm)");
  const LoopInfo loops{DominatorTree(item)};
  // This takes every branch for uniform, and so only guides the choice. The copy is right whatever the shapes are.
  const Shapes line(item, {Axis::Line, 0});
  SmallVector<GridStride> walks;
  for (Loop* loop : loops)
    if (loop->isLoopSimplifyForm() && isa<BranchInst>(loop->getHeader()->getTerminator()))
      if (const std::optional<GridStride> walk = recognize(*loop, line)) walks.push_back(*walk);
  for (const GridStride& walk : walks) peel(walk, compilation.space);
}

}  // namespace weft::compiler
