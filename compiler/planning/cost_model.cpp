#include "compiler/planning/cost_model.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/call_shapes.h"
#include "compiler/analysis/packs.h"
#include "compiler/analysis/row_walks.h"
#include "compiler/ir/atomics.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/primitives.h"
#include "compiler/planning/registers.h"
#include "weft/hardware.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// The step and the test of the loop over the work-items.
constexpr double itemLoopCost = 1;

bool isRepeatedPerLane(const Instruction& instruction) {
  if (isa<LoadInst, StoreInst>(instruction)) return !hasVectorForm(instruction);
  if (isa<InsertElementInst, InsertValueInst>(instruction)) return false;
  if (const auto* call = dyn_cast<CallInst>(&instruction))
    return !isTriviallyVectorizable(call->getIntrinsicID()) && !isSubGroupOperation(primitiveCalledBy(*call)) &&
           !isElementwise(primitiveCalledBy(*call));
  Type* type = instruction.getType();
  return instruction.isAtomic() || (instruction.isIntDivRem() && type->getScalarSizeInBits() > 32) ||
         !(type->isVoidTy() || VectorType::isValidElementType(type));
}

bool staysScalar(const Instruction& instruction, const Shapes& shapes) {
  if (isa<StoreInst>(instruction))
    return all_of(instruction.operands(), [&](const Value* each) { return shapes.isUniform(each); });
  return instruction.getType()->isVoidTy() ? !instruction.mayWriteToMemory() : !needsVector(instruction, shapes);
}

/// A line of a buffer is new to the first-level cache, unless a loop has just been next to it. Of scattered accesses
/// nothing is known.
bool missesCache(Instruction& access, const AccessSite& site, Profile& profile) {
  const bool isRegular = site.pattern == AccessPattern::Strided || site.pattern == AccessPattern::Affine;
  if (!isRegular || getLoadStoreAddressSpace(&access) != GlobalSpace) return false;
  const Loop* loop = profile.loopOf(access);
  const std::optional<int64_t> step =
      loop ? profile.steps.stepOf(getLoadStorePointerOperand(&access), *loop) : std::nullopt;
  return !step || std::abs(*step) > cacheLineBytes;
}

double linesPerLane(const AccessSite& site) {
  if (site.pattern == AccessPattern::Affine) return 1;
  return std::min(1.0, static_cast<double>(AbsoluteValue(site.stride)) / cacheLineBytes);
}

/// For each member of a pack, the elements that it accesses: all of them, or none.
DenseMap<const Instruction*, unsigned> packedElements(Function& function, const Shapes& shapes) {
  DenseMap<const Instruction*, unsigned> counts;
  for (const Pack& pack : findPacks(function, shapes, nullptr)) {
    if (PrivateElement::of(*pack.place.access)) continue;  // Interleaving will part them.
    for (const Pack::Member& member : pack.members) counts[member.access] = 0;
    counts[pack.place.access] = pack.elementCount();
  }
  return counts;
}

bool isSharedByRows(const Instruction& instruction, const Shapes* rowShapes) {
  return rowShapes && !instruction.mayWriteToMemory() &&
         (instruction.getType()->isVoidTy() || rowShapes->isUniform(&instruction));
}

}  // namespace

double CostModel::costOf(const Instruction& instruction) const {
  if (isFree(instruction)) return 0;
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return needsNoLock(instruction) ? costs_.unlockedAtomic : costs_.lockedAtomic;
  if (instruction.getOpcode() == Instruction::Mul) return costs_.integerProduct;
  if (instruction.isIntDivRem()) return costs_.integerDivision;
  if (instruction.getOpcode() == Instruction::FDiv) return costs_.floatDivision;
  const Function* callee = definedCalleeOf(instruction);
  if (!callee) return 1;
  return isSubroutine(*callee) || callee->hasFnAttribute(Attribute::Cold) ? costs_.call : callee->getInstructionCount();
}

double CostModel::costOfSubroutine(Function& subroutine, const Axis& axis) {
  // Calls that agree on what follows the first lane cost about the same.
  const auto isRegular = map_range(axis.parameters, std::mem_fn(&Shape::followsFirstLane));
  const auto [entry, isNew] = subroutines_.try_emplace(
      {&subroutine, axis.dimension, axis.width, std::vector<bool>(isRegular.begin(), isRegular.end())});
  if (!isNew) return entry->second;
  Profile profile(subroutine, compilation_.optimizer);
  if (axis.width == 1) return entry->second = scalarCost(profile);
  return entry->second = vectorCost(operationsOf(profile, ShapeAnalysis(profile.order, axis)),
                                    LaneGrid::oneRow(axis.dimension, axis.width));
}

double CostModel::scalarCost(Profile& profile, LineCosts* lines) {
  SmallPtrSet<const Loop*, 4> vectorized;
  for (const Loop* loop : profile.order.loops().getLoopsInPreorder())
    if (compilation_.effort == Effort::Full && profile.steps.isUnitStride(*loop)) vectorized.insert(loop);
  const double gain = compilation_.target().wordsPerRegister() * estimate::activeInVectorizedLoop;
  SmallDenseMap<const Loop*, double> work;
  double total = itemLoopCost;
  for (const BasicBlock* block : profile.order.blocks()) {
    const Loop* loop = profile.order.loops().getLoopFor(block);
    const double speedUp = vectorized.contains(loop) ? gain : 1;
    double cost = 0;
    for (const Instruction& instruction : *block) {
      Function* callee = subroutineCalledBy(instruction);
      const bool isInteger =
          instruction.getType()->isIntegerTy() && !instruction.mayReadOrWriteMemory() && !instruction.isIntDivRem();
      const double own = costOf(instruction) * (isInteger ? costs_.scalarInteger : 1) +
                         (callee ? costOfSubroutine(*callee, {Axis::Vector, 0, 1}) : 0);
      cost += own;
      if (lines) lines->add(instruction, profile.frequency(*block) * own / speedUp);
    }
    work[loop] += profile.frequency(*block) * cost;
    total += profile.frequency(*block) * cost / speedUp;
  }
  Operations operations;
  findBodies(profile, operations);
  operations.bodies.remove_if([&](const auto& body) { return vectorized.contains(body.first); });
  return total + stallCost(operations, work);
}

void CostModel::findBodies(const Profile& profile, Operations& operations) const {
  if (compilation_.effort != Effort::Full) return;
  for (const auto& [loop, start, chains] : profile.bodies(compilation_.target().latencies))
    operations.bodies[loop] = {chains, profile.frequency(*start)};
}

double CostModel::stallCost(const Operations& operations, const SmallDenseMap<const Loop*, double>& work) const {
  double total = 0;
  for (const auto& [loop, body] : operations.bodies) {
    if (body.frequency == 0) continue;
    const double once = work.lookup(loop) / body.frequency;
    total += body.frequency * (body.chains.timeFor(once, compilation_.target().latencies) - once);
  }
  return total;
}

void CostModel::describeComputation(Operation& operation, const Shapes& shapes) {
  const Instruction& instruction = *operation.instruction;
  const double cost = costOf(instruction);
  const auto* update = dyn_cast<AtomicRMWInst>(&instruction);
  if (Function* callee = subroutineCalledBy(instruction)) {
    operation.once = cost;
    operation.perLane = costOfSubroutine(*callee, axisOfCallee(cast<CallInst>(instruction), shapes));
  } else if (staysScalar(instruction, shapes)) {
    operation.once = cost * costs_.scalarInteger;
  } else if (update && shapes.isUniform(update->getPointerOperand())) {
    operation.once = cost + 2 * Log2_32(shapes.axis().width);  // The lanes are folded first.
  } else if (isRepeatedPerLane(instruction)) {
    operation.perLane = cost + costs_.scalarLane;
  } else {
    operation.perRegister = cost;
    operation.once = costs_.constant * static_cast<double>(count_if(instruction.operands(), IsaPred<ConstantFP>));
  }
}

Operations CostModel::operationsOf(Profile& profile, const ShapeAnalysis& lanes) {
  const auto packed = packedElements(profile.order.function(), lanes.shapes);
  Operations operations;
  findBodies(profile, operations);
  for (BasicBlock* block : profile.order.blocks()) {
    const Loop* loop = profile.order.loops().getLoopFor(block);
    const double active = loop && lanes.divergence.isDivergent(*loop) ? estimate::activeInDivergentLoop : 1;
    const bool walk = loop && compilation_.effort == Effort::Full && mayUnroll(*loop, lanes.divergence);
    for (Instruction& instruction : *block) {
      const unsigned elements = packed.lookup_or(&instruction, 1);
      if (isFree(instruction) || isPrefetch(instruction) || elements == 0) continue;
      Operation& operation = operations.emplace_back(Operation{&instruction, profile.frequency(*block) / active});
      operation.loop = loop;
      if (!isa<LoadInst, StoreInst>(instruction) || !hasVectorForm(instruction)) {
        describeComputation(operation, lanes.shapes);
        continue;
      }
      AccessSite& site = operation.access.emplace(AccessSite::beforeRewrites(instruction, lanes.shapes));
      site.count = elements;
      site.masked = lanes.divergence.isPartial(*block);
      if (const unsigned iterations = walk ? iterationsInPack(instruction, *loop, lanes.shapes, profile.steps) : 0) {
        site.count = std::min(site.count * iterations, packElements);
        operation.frequency /= iterations;
      }
      operation.missesCache = (!loop || compilation_.effort == Effort::Full) && missesCache(instruction, site, profile);
    }
  }
  return operations;
}

double CostModel::accessCost(const Operation& operation, unsigned width, unsigned rows) const {
  if (rows > packElements) return 2 * accessCost(operation, width, rows / 2);
  AccessSite site = *operation.access;
  site.width = width;
  site.count *= rows;
  const auto lanesBeyond = [&](unsigned room) { return width - std::min(width, room); };
  const TargetInfo& target = compilation_.target();
  double cost = chooseStrategy(site, compilation_).cost;
  // Each lane's distance from the first is hoisted out of the work-item loop, and is reloaded if it finds no register.
  if (site.pattern == AccessPattern::Affine && !operation.loop) cost += lanesBeyond(target.addressRegisters);
  // Each lane that writes along a row holds a cache line, and the lines of all may compete for one set.
  if (site.stores && operation.loop && site.isFarApart()) cost += lanesBeyond(target.cacheWays);
  // Rows that are a large power of two apart do compete, and a line is gone before the lane has read it all.
  if (!site.stores && operation.loop && site.pattern == AccessPattern::Strided && site.stride != 0) {
    const unsigned sets =
        smallestPageBytes >> std::min<unsigned>(countr_zero(AbsoluteValue(site.stride)), Log2_32(smallestPageBytes));
    cost += lanesBeyond(target.cacheWays * sets);
  }
  return cost;
}

double CostModel::vectorCost(const Operations& operations, const LaneGrid& grid, const Shapes* rowShapes,
                             LineCosts* lines) const {
  SmallDenseMap<const Loop*, double> work;
  double total = itemLoopCost;
  for (const Operation& operation : operations) {
    const Instruction& instruction = *operation.instruction;
    const bool inOnePack = rowShapes && operation.access && packsRows(*operation.access, instruction, *rowShapes);
    const double cost = operation.access ? accessCost(operation, grid.width, inOnePack ? grid.rows : 1)
                                         : operation.once + operation.perLane * grid.width +
                                               operation.perRegister * compilation_.target().registersFor(
                                                                           laneBits(instruction), grid.width);
    const double inAllRows =
        operation.frequency * cost * (inOnePack || isSharedByRows(instruction, rowShapes) ? 1 : grid.rows);
    work[operation.loop] += inAllRows;
    total += inAllRows;
    if (lines) lines->add(instruction, inAllRows);
  }
  return (total + stallCost(operations, work)) / (grid.width * grid.rows);
}

double CostModel::gatherCost(const Operations& operations) const {
  double total = 0;
  for (const Operation& operation : operations) {
    const std::optional<AccessSite>& site = operation.access;
    if (site && !site->stores && site->count == 1 && site->pattern == AccessPattern::Scattered &&
        site->elementBytes >= 4 && chooseStrategy(*site, compilation_).cost >= site->width)
      total += operation.frequency * costs_.scalarLane;
  }
  return total;
}

double CostModel::trafficCost(const Operations& operations, const LaneGrid& grid, const Shapes* rowShapes) const {
  double total = 0;
  for (const Operation& operation : operations) {
    if (!operation.missesCache) continue;
    const Instruction& access = *operation.instruction;
    const bool rowsShareLines =
        isSharedByRows(access, rowShapes) || (rowShapes && packsRows(*operation.access, access, *rowShapes));
    total +=
        operation.frequency * costs_.cacheMiss * linesPerLane(*operation.access) / (rowsShareLines ? grid.rows : 1);
  }
  return total;
}

}  // namespace weft::compiler
