// A loop that copies a tile into local memory, waits, and then computes, alternates between waiting for memory and
// leaving it idle. The processor cannot foresee the tile's many short rows, so the computing part asks for the next
// one. Likewise, each step of a grid-stride loop reads one short row, and asks for the next step's. A prefetch changes
// no result, whatever its address.
//
// On two Zen 5 cores, it makes the benchmark's tiled matrix product 1.2 times as fast at a size of 2,000.

#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/addresses.h"
#include "compiler/analysis/block_order.h"
#include "compiler/analysis/loop_steps.h"
#include "compiler/analysis/packs.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/expression_cloner.h"
#include "compiler/ir/primitives.h"
#include "compiler/regions/regions.h"
#include "compiler/target/budgets.h"
#include "weft/hardware.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Asks for what loads of a loop will read in its next iteration, where that is arithmetic on the loop's counters.
class Prefetcher {
 public:
  Prefetcher(const Loop& loop, Instruction& place) : loop_(loop), builder_(&place) {}

  void prefetch(LoadInst& load) {
    const LinearAddress own = LinearAddress::of(load.getPointerOperand());
    const auto isBeside = [&](const LinearAddress& other) {
      return AbsoluteValue(other.offset - own.offset) < packBytes && other.differsByConstantFrom(own);
    };
    if (any_of(done_, isBeside) || done_.size() == budget::prefetchedStreams) return;
    done_.push_back(own);
    if (Value* address = inNextIteration_(load.getPointerOperand())) createPrefetch(builder_, address);
  }

 private:
  ExpressionCloner clonerWith(std::function<Value*(PHINode*)> counter) {
    return {builder_, ExpressionCloner::Inputs::Other,
            [this, counter = std::move(counter)](Value* value) -> std::optional<Value*> {
              if (loop_.isLoopInvariant(value)) return value;
              auto* instruction = cast<Instruction>(value);
              if (isa<PHINode>(instruction) && instruction->getParent() == loop_.getHeader())
                return counter(cast<PHINode>(value));
              if (isa<BinaryOperator, CastInst, GetElementPtrInst>(value) && isSafeToSpeculativelyExecute(instruction))
                return std::nullopt;
              return nullptr;
            }};
  }

  const Loop& loop_;
  IRBuilder<> builder_;
  SmallVector<LinearAddress, 4> done_;
  ExpressionCloner inThisIteration_ = clonerWith([](PHINode* counter) { return counter; });
  ExpressionCloner inNextIteration_ = clonerWith(
      [this](PHINode* counter) { return inThisIteration_(counter->getIncomingValueForBlock(loop_.getLoopLatch())); });
};

/// Whether the value is stored in local memory, perhaps after a choice between it and padding.
bool fillsTile(const Value& value, bool mayBeChosen = true) {
  return any_of(value.users(), [&](const User* user) {
    if (const auto* store = dyn_cast<StoreInst>(user)) return store->getPointerAddressSpace() == LocalSpace;
    return mayBeChosen && isa<PHINode, SelectInst, ExtractElementInst>(user) && fillsTile(*user, false);
  });
}

bool walksGlobalMemory(const LoadInst& load, const Loop& loop) {
  return load.getPointerAddressSpace() == GlobalSpace && !loop.isLoopInvariant(load.getPointerOperand());
}

void prefetchNextTile(const Loop& loop, const BlockOrder& order) {
  SmallVector<LoadInst*> loads;
  for (BasicBlock* block : order.blocks()) {
    if (order.loops().getLoopFor(block) != &loop) continue;
    for (Instruction& instruction : *block) {
      if (auto* load = dyn_cast<LoadInst>(&instruction); load && walksGlobalMemory(*load, loop) && fillsTile(*load))
        loads.push_back(load);
      if (loads.empty() || !isBarrier(instruction)) continue;

      Prefetcher next(loop, *instruction.getNextNode());
      for (LoadInst* load : loads) next.prefetch(*load);
      return;
    }
  }
}

bool runsBreadthFirst(const Loop& loop) {
  return findOptionMDForLoop(&loop, gridStrideMark) && isBarrier(*loop.getHeader()->getFirstNonPHIIt());
}

/// Steps this short make one stream, which the processor follows by itself.
bool takesShortSteps(LoadInst& load, const Loop& loop, LoopSteps& steps) {
  const std::optional<int64_t> step = steps.stepOf(load.getPointerOperand(), loop);
  return step && std::abs(*step) < smallestPageBytes;
}

void prefetchNextStep(const Loop& loop, LoopSteps steps) {
  for (BasicBlock* block : loop.blocks())
    for (Instruction& instruction : *block)
      if (auto* load = dyn_cast<LoadInst>(&instruction);
          load && walksGlobalMemory(*load, loop) && !takesShortSteps(*load, loop, steps))
        Prefetcher(loop, *load).prefetch(*load);
}

}  // namespace

void prefetchTiles(Compilation& compilation) {
  // A tile of one row is part of one stream, which the processor follows by itself.
  const bool hasRows = compilation.space.knownExtent(1) > 1;
  const BlockOrder order(compilation.item());
  for (const Loop* loop : order.loops().getLoopsInPreorder()) {
    if (runsBreadthFirst(*loop))
      prefetchNextStep(*loop, LoopSteps(order, compilation.optimizer));
    else if (hasRows)
      prefetchNextTile(*loop, order);
  }
}

}  // namespace weft::compiler
