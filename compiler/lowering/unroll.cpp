// Unrolls loops with a constant trip count. That pays most where it dissolves a private array into registers or folds
// a constant table, and never for a loop with a barrier, whose every copy would be a region.

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "compiler/ir/annotations.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

// Limits on the instructions of the unrolled loop.
constexpr uint64_t plainBudget = 320;
constexpr uint64_t dissolvingBudget = 1200;
constexpr uint64_t requestedBudget = 4000;
/// Code that will not be widened is not copied again, and so can afford more.
constexpr uint64_t scalarDissolvingBudget = 6000;
/// Past this size of the function, only loops within the plain budget are unrolled.
constexpr uint64_t largeFunction = 30'000;
/// The vector instructions that an instruction cache of 32 KiB holds.
constexpr uint64_t cachedInstructions = 5000;

/// What becomes of an access once its loop is unrolled, from the least gain to the most.
enum class Fate { Stays, BecomesTerm, Dissolves };

/// A constant would make a product, a shift or an address cheaper, but not a sum.
bool isOnlyVectorTerm(const Value& value) {
  return all_of(value.users(), [](const User* user) {
    if (isa<InsertElementInst, ShuffleVectorInst, ZExtInst>(user)) return isOnlyVectorTerm(*user);
    const unsigned opcode = cast<Instruction>(user)->getOpcode();
    return user->getType()->isVectorTy() && (opcode == Instruction::Add || opcode == Instruction::Xor);
  });
}

Fate fateOf(Instruction& access, const Loop& loop, ScalarEvolution& evolution) {
  Value* pointer = getLoadStorePointerOperand(&access);
  if (!pointer) return Fate::Stays;
  const Value* object = getUnderlyingObject(pointer);
  const auto* table = dyn_cast<GlobalVariable>(object);
  if (!isa<AllocaInst>(object) && !(table && table->isConstant())) return Fate::Stays;
  if (!evolution.hasComputableLoopEvolution(evolution.getSCEV(pointer), &loop)) return Fate::Stays;
  return table && isOnlyVectorTerm(access) ? Fate::BecomesTerm : Fate::Dissolves;
}

/// Whether the loop around this one would no longer fit the instruction cache.
bool overflowsCache(const Loop& loop, uint64_t tripCount, const TargetTransformInfo& costs) {
  if (loop.isOutermost()) return false;
  InstructionCost size = 0;
  for (const BasicBlock* block : loop.getParentLoop()->blocks())
    for (const Instruction& instruction : *block)
      size += costs.getInstructionCost(&instruction, TargetTransformInfo::TCK_CodeSize) *
              (loop.contains(block) ? tripCount : 1);
  return size > cachedInstructions;
}

bool isWorthUnrolling(const Loop& loop, uint64_t tripCount, const Optimizer::Analyses& analyses, bool functionIsLarge,
                      bool staysScalar) {
  uint64_t size = 0;
  Fate best = Fate::Stays;
  for (BasicBlock* block : loop.blocks())
    for (Instruction& instruction : *block) {
      if (isBarrier(instruction)) return tripCount == 1;
      size += !isa<PHINode, BranchInst, GetElementPtrInst>(instruction);
      best = std::max(best, fateOf(instruction, loop, analyses.evolution));
    }
  // A vector term is loaded even if it is constant, so folding it is not worth misses of the instruction cache.
  const bool dissolves =
      best == Fate::Dissolves || (best == Fate::BecomesTerm && !overflowsCache(loop, tripCount, analyses.costs));
  const TransformationMode request = hasUnrollTransformation(&loop);
  if (request == TM_SuppressedByUser && !dissolves) return false;
  const uint64_t budget = functionIsLarge              ? plainBudget
                          : dissolves && staysScalar   ? scalarDissolvingBudget
                          : request == TM_ForcedByUser ? requestedBudget
                          : dissolves                  ? dissolvingBudget
                                                       : plainBudget;
  return size * tripCount <= budget;
}

}  // namespace

bool unrollSmallLoops(Function& function, Optimizer& optimizer, bool staysScalar) {
  optimizer.run(function, "loop-simplify,lcssa");
  bool changed = false;
  optimizer.withAnalyses(function, [&](const Optimizer::Analyses& analyses) {
    OptimizationRemarkEmitter remarks(&function, nullptr);
    SmallVector<Loop*> innermost = analyses.loops.getLoopsInPreorder();
    erase_if(innermost, [](const Loop* loop) { return !loop->isInnermost(); });
    uint64_t size = function.getInstructionCount();
    for (Loop* loop : innermost) {
      const unsigned tripCount = analyses.evolution.getSmallConstantTripCount(loop);
      if (!tripCount || !isWorthUnrolling(*loop, tripCount, analyses, size > largeFunction, staysScalar)) continue;
      for (const BasicBlock* block : loop->blocks()) size += block->size() * (tripCount - 1);
      changed |= UnrollLoop(loop, {.Count = tripCount, .Force = true}, &analyses.loops, &analyses.evolution,
                            &analyses.dominators, &analyses.assumptions, &analyses.costs, &remarks,
                            true) != LoopUnrollResult::Unmodified;
    }
  });
  return changed;
}

}  // namespace weft::compiler
