#include "compiler/vectorizer/costs.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/addresses.h"
#include "compiler/analysis/frequency.h"
#include "compiler/analysis/streaming_loops.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/primitives.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr double lockedAtomicCost = 20;
constexpr double divisionCost = 8;
/// A loop that walks down the columns of a matrix gets its vectors from the second-level cache.
constexpr double columnLoadCost = 4;
constexpr double busyShareInDivergentLoop = 0.6;

const Value* atomicAddress(const Instruction& instruction) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) ? instruction.getOperand(0) : nullptr;
}

double costOf(const Instruction& instruction) {
  if (isa<PHINode, GetElementPtrInst, BitCastInst, FreezeInst, AllocaInst, TruncInst, ReturnInst>(instruction))
    return 0;
  if (const Value* address = atomicAddress(instruction))
    return address->getType()->getPointerAddressSpace() == LocalSpace ? 3 : lockedAtomicCost;
  if (instruction.isIntDivRem()) return divisionCost;
  if (instruction.getOpcode() == Instruction::FDiv) return divisionCost / 2;
  const auto* call = dyn_cast<CallInst>(&instruction);
  const Function* callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || callee->isDeclaration() || callee->hasFnAttribute(Attribute::Cold)) return 1;
  return callee->getInstructionCount();
}

bool isPerLane(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallInst>(&instruction))
    return !isTriviallyVectorizable(call->getIntrinsicID()) && !isSubGroupOperation(primitiveCalledBy(*call)) &&
           primitiveCalledBy(*call) != Primitive::RsqrtEstimate;
  Type* type = isa<StoreInst>(instruction) ? getLoadStoreType(&instruction) : instruction.getType();
  return instruction.isAtomic() || (instruction.isIntDivRem() && type->getScalarSizeInBits() > 32) ||
         !(type->isVoidTy() || VectorType::isValidElementType(type));
}

/// Strided values are kept as their first lane, in a scalar register.
bool needsVector(const Instruction& instruction, const Shapes& shapes) {
  const bool isPrivate = instruction.getType()->isPointerTy() && isa<AllocaInst>(getUnderlyingObject(&instruction));
  return !instruction.getType()->isVoidTy() && !isPrivate && !shapes(&instruction).followsFirstLane();
}

unsigned laneBits(const Instruction& instruction) {
  Type* type = isa<StoreInst>(instruction) ? getLoadStoreType(&instruction) : instruction.getType();
  // Masks, and the offsets of gathers, take as much room as an int.
  return type->isPointerTy() || type->isIntegerTy(1) ? 32 : std::max(type->getScalarSizeInBits(), 8u);
}

double vectorCostOf(const Instruction& instruction, const Shapes& shapes, unsigned width, const Capabilities& machine) {
  const double registers = std::max(1.0, static_cast<double>(laneBits(instruction)) * width / machine.vectorBits);
  const double cost = costOf(instruction);
  if (isPrefetch(instruction)) return 0;
  if (isa<LoadInst, StoreInst>(instruction) && !isPerLane(instruction)) {
    if (const std::optional<PrivateElement> element = PrivateElement::of(instruction)) {
      if (element->isSameInAllLanes(shapes)) return registers;
      if (const unsigned tries = elementsToTry(instruction, *element, machine))
        return (isa<LoadInst>(instruction) ? 4 : 6) * tries * registers;
    }
    const AccessPattern pattern = AccessPattern::of(instruction, shapes);
    if (pattern.kind == AccessPattern::Uniform) return 1;
    if (pattern.isContiguous()) return registers;
    if (pattern.kind == AccessPattern::Likely) return 5 * registers;
    return pattern.kind == AccessPattern::Scattered ? 3.0 * width : 1.0 * width;
  }
  if (instruction.getType()->isVoidTy() ? !instruction.mayWriteToMemory() : !needsVector(instruction, shapes))
    return cost / 2;
  const Value* address = atomicAddress(instruction);
  if (address && isa<AtomicRMWInst>(instruction) && shapes.isUniform(address)) return cost + 8;
  return isPerLane(instruction) ? (cost + 2) * width : cost * registers;
}

bool walksDownColumns(Instruction& instruction, const Shapes& shapes, const Loop& loop) {
  constexpr int64_t cacheLineBytes = 64;
  auto* load = dyn_cast<LoadInst>(&instruction);
  if (!load || load->getPointerAddressSpace() != GlobalSpace || !AccessPattern::of(*load, shapes).isContiguous())
    return false;
  const std::optional<int64_t> step = stepOf(load->getPointerOperand(), loop);
  return !step || std::abs(*step) > cacheLineBytes;
}

double weightedSum(const BlockOrder& order, function_ref<double(Instruction&)> each) {
  double total = 0;
  for (BasicBlock* block : order.blocks()) {
    const double frequency = frequencyOf(*block, order.loops());
    for (Instruction& instruction : *block) total += frequency * each(instruction);
  }
  return total;
}

/// The blocks of the innermost loop that does most of the work, or else all.
ArrayRef<BasicBlock*> hottestBlocks(const BlockOrder& order) {
  const ArrayRef<BasicBlock*> all = order.blocks();
  ArrayRef<BasicBlock*> hottest = all;
  double highest = weightedSum(order, costOf) / 4;
  for (const Loop* loop : order.loops().getLoopsInPreorder()) {
    double cost = 0;
    for (const BasicBlock* block : loop->blocks())
      if (order.loops().getLoopFor(block) == loop) cost += frequencyOf(*block, order.loops()) * block->size();
    if (cost <= highest) continue;
    highest = cost;
    hottest = all.slice(order.indexOf(loop->getHeader()), loop->getNumBlocks());
  }
  return hottest;
}

}  // namespace

double scalarCost(const BlockOrder& order, const Capabilities& machine) {
  SmallPtrSet<const Loop*, 4> streaming;
  streaming.insert_range(
      make_filter_range(order.loops().getLoopsInPreorder(), [](const Loop* loop) { return isStreaming(*loop); }));
  // Half the lanes, since the loop may be short.
  const double gain = machine.vectorBits / 64.0;
  return weightedSum(order, [&](const Instruction& each) {
    return costOf(each) / (streaming.contains(order.loops().getLoopFor(each.getParent())) ? gain : 1);
  });
}

double vectorCost(const BlockOrder& order, const ShapeAnalysis& lanes, unsigned width, const Capabilities& machine,
                  const Shapes* rowShapes, unsigned rows) {
  return weightedSum(order, [&](Instruction& instruction) {
    const bool shared = rowShapes && (isContiguousAcrossRows(instruction, lanes.shapes, *rowShapes) ||
                                      (!instruction.mayWriteToMemory() &&
                                       (instruction.getType()->isVoidTy() || rowShapes->isUniform(&instruction))));
    const Loop* loop = order.loops().getLoopFor(instruction.getParent());
    const double busyLanes = width * (loop && lanes.divergence.isDivergent(*loop) ? busyShareInDivergentLoop : 1);
    const double weight = rowShapes && loop && walksDownColumns(instruction, lanes.shapes, *loop) ? columnLoadCost : 1;
    return weight * vectorCostOf(instruction, lanes.shapes, width, machine) / busyLanes / (shared ? rows : 1);
  });
}

unsigned dominantElementBits(const BlockOrder& order, const Shapes& shapes) {
  const auto workOn = [&](unsigned low, unsigned high) {
    return weightedSum(order, [&](const Instruction& each) {
      const bool counts = isa<StoreInst>(each) || needsVector(each, shapes);
      return counts && laneBits(each) >= low && laneBits(each) <= high ? costOf(each) : 0;
    });
  };
  const double total = workOn(0, 64);
  return workOn(64, 64) > total / 2 ? 64 : workOn(0, 16) > total * 3 / 4 ? 16 : 32;
}

// One backward sweep, as if the blocks were straight-line code, which after linearization most of them are.
Pressure registerPressure(const BlockOrder& order, const Shapes& shapes, const Shapes* rowShapes) {
  const ArrayRef<BasicBlock*> blocks = hottestBlocks(order);
  DenseSet<const Instruction*> live;
  Pressure now{.inLoop = order.loops().isLoopHeader(blocks.front())};
  const auto share = [&](const Instruction& value) -> unsigned& {
    return rowShapes && rowShapes->isUniform(&value) ? now.sharedByRows : now.perRow;
  };
  const auto use = [&](const Value* value) {
    const auto* source = dyn_cast<Instruction>(value);
    if (source && needsVector(*source, shapes) && live.insert(source).second) share(*source) += laneBits(*source);
  };
  if (now.inLoop)
    for (const PHINode& phi : blocks.front()->phis()) use(phi.getIncomingValueForBlock(blocks.back()));
  now.carriedPerRow = now.perRow;
  Pressure worst = now;
  for (const BasicBlock* block : reverse(blocks))
    for (const Instruction& instruction : reverse(*block)) {
      if (!isRare(*block) && now.perRow + now.sharedByRows > worst.perRow + worst.sharedByRows) worst = now;
      if (live.erase(&instruction)) share(instruction) -= laneBits(instruction);
      if (!isa<PHINode>(instruction) || block != blocks.front()) for_each(instruction.operands(), use);
    }
  return worst;
}

}  // namespace weft::compiler
