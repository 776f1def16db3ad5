// A grid's width is one register of the dominant element size, or less down to eight lanes, or up to eight registers if
// the live values nearly fit. It has one, two or four rows.
//
// Three cases have no good grid. A region with calls gets one register, one row and no interior version. A group of
// eight or more work-items that is shorter than that in every dimension runs by linear id, and gathers what is
// consecutive in a row. Values that cross a barrier are kept in the order of x, so lanes along y transpose them.

#include "compiler/planning/grids.h"

#include <llvm/IR/InstIterator.h>

#include "compiler/ir/calls.h"
#include "compiler/regions/private_arrays.h"
#include "compiler/target/budgets.h"

namespace weft::compiler {
using namespace llvm;
namespace {

LaneGrid resized(const LaneGrid& grid, unsigned width, unsigned rowDimension, unsigned rows) {
  return rows == 1 ? LaneGrid::oneRow(grid.dimension, width) : LaneGrid{{grid.dimension, width, rowDimension, rows}};
}

/// `id / 32` is uniform, and `id % 32` strided, in up to 32 lanes.
bool splitsIds(const Function& function, const Shapes& shapes) {
  return any_of(instructions(function), [&](const Instruction& each) {
    if (!is_contained({Instruction::LShr, Instruction::AShr, Instruction::And}, each.getOpcode())) return false;
    const Shape shape = shapes(each.getOperand(0));
    return isa<ConstantInt>(each.getOperand(1)) && shape.kind == Shape::Strided && shape.isExact() && shape.stride > 0;
  });
}

}  // namespace

Room::Room(const Compilation& compilation, Function& region)
    : compilation(compilation), size(region.getInstructionCount()) {
  const SmallVector<Function*> functions = subroutinesFirst(region);
  // Across a call nothing stays in a register, so more copies of the code would only spill more.
  mayGrow = compilation.effort == Effort::Full && functions.size() == 1;
  for (Function* function : functions)
    for (AllocaInst* array : privateArraysOf(*function)) privateBytes += PrivateArray(*array).bytes();
}

bool Room::mayHoldLanes(unsigned dimension) const {
  if (const uint32_t extent = compilation.space.knownExtent(dimension)) return extent > 1;
  const uint8_t hint = compilation.facts().longDimensions;
  return hint && !compilation.space.flattened ? hint >> dimension & 1 : dimension == 0;
}

unsigned Room::fitted(unsigned width, unsigned dimension) const {
  while (width > 1 && privateBytes * width > budget::privateArrays) width /= 2;
  const uint32_t extent = compilation.space.knownExtent(dimension);
  return extent ? std::min(width, llvm::bit_ceil(extent)) : width;
}

LaneGrid Room::probe(unsigned dimension) const {
  return LaneGrid::oneRow(dimension, std::max(fitted(compilation.target().wordsPerRegister(), dimension), 2u));
}

double Room::idleFactor(const LaneGrid& grid) const {
  const uint32_t length = compilation.space.knownExtent(grid.dimension);
  const unsigned step = std::min(grid.width, compilation.target().wordsPerRegister());
  return length ? static_cast<double>(alignTo(length, step)) / length : 1;
}

Grids::Grids(const Room& room, CostModel& costs, Profile& profile, unsigned dimension, Assumptions assumptions)
    : room_(room),
      target_(room.compilation.target()),
      costs_(costs),
      profile_(profile),
      dimension_(dimension),
      forcedWidth_(room.compilation.job.target.vectorWidth),
      assumptions_(std::move(assumptions)),
      lanes_(profile.order, {Axis::Vector, dimension, forcedWidth_ ? forcedWidth_ : room.probe(dimension).width},
             assumptions_),
      elementBits_(dominantElementBits(profile, lanes_.shapes)),
      native_(forcedWidth_ ? forcedWidth_ : room.fitted(target_.vectorBits / elementBits_, dimension)),
      dependsOnWidth_(room.mayGrow && splitsIds(profile.order.function(), lanes_.shapes)),
      pressure_(room.mayGrow ? registerPressure(profile, lanes_.shapes) : Pressure()) {
  if (room.mayGrow && room.size <= budget::regionWithInterior) findRows();
}

/// Rows must agree on every branch, so that they share the masks.
void Grids::findRows() {
  for (const unsigned dimension : seq(dimensionCount)) {
    if (dimension == dimension_ || !room_.mayHoldLanes(dimension)) continue;
    std::unique_ptr<Rows> rows(new Rows{{profile_.order, {Axis::Line, dimension}, assumptions_}});
    if (rows->analysis.divergence.any()) continue;
    rows->pressure = registerPressure(profile_, lanes_.shapes, &rows->analysis.shapes);
    rows_[dimension] = std::move(rows);
  }
}

const Operations& Grids::operationsAt(unsigned width) {
  const unsigned probed = lanes_.shapes.axis().width;
  const auto [entry, isNew] = operations_.try_emplace(dependsOnWidth_ ? width : probed);
  if (isNew && entry->first == probed)
    entry->second = costs_.operationsOf(profile_, lanes_);
  else if (isNew)
    entry->second = costs_.operationsOf(profile_, {profile_.order, {Axis::Vector, dimension_, width}, assumptions_});
  return entry->second;
}

bool Grids::isPossible(const LaneGrid& grid) const {
  const bool hasRows =
      rows_[grid.rowDimension] && room_.compilation.space.knownExtent(grid.rowDimension) % grid.rows == 0;
  const unsigned items = grid.width * grid.rows;
  return grid.width <= maxVectorWidth && grid.rows <= maxRows && (grid.rows == 1 || hasRows) &&
         (grid.width == native_ || room_.fitted(grid.width, dimension_) == grid.width) &&
         room_.privateBytes * items <= budget::privateArrays &&
         (items <= native_ || (room_.mayGrow && room_.size * items / native_ <= budget::widenedOnRequest));
}

LaneGrid Grids::nearestPossible(LaneGrid grid) const {
  while (grid.width > 1 && !isPossible(LaneGrid::oneRow(dimension_, grid.width))) grid.width /= 2;
  while (grid.rows > 1 && (grid.width == 1 || !isPossible(grid))) grid.rows /= 2;
  return resized(grid, grid.width, grid.rowDimension, grid.rows);
}

SmallVector<LaneGrid> Grids::neighboursOf(const LaneGrid& grid) const {
  SmallVector<LaneGrid> grids{resized(grid, 2 * grid.width, grid.rowDimension, grid.rows),
                              LaneGrid::oneRow(dimension_, 1)};
  if (grid.width >= estimate::fewestLanes) grids.push_back(resized(grid, grid.width / 2, grid.rowDimension, grid.rows));
  if (grid.rows > 1) grids.push_back(resized(grid, grid.width, grid.rowDimension, grid.rows / 2));
  for (const unsigned dimension : seq(dimensionCount))
    if (grid.rows == 1 || dimension == grid.rowDimension)
      grids.push_back(resized(grid, grid.width, dimension, 2 * grid.rows));
  erase_if(grids, [&](const LaneGrid& each) { return !isPossible(each); });
  return grids;
}

const Pressure& Grids::pressureOf(const LaneGrid& grid) const {
  return grid.rows > 1 ? rows_[grid.rowDimension]->pressure : pressure_;
}

double Grids::shareOfRegisters(const Pressure& pressure, const LaneGrid& grid) const {
  // A narrow vector takes a whole register.
  const unsigned lanes = std::max(grid.width, target_.vectorBits / std::max(elementBits_, 32u));
  return static_cast<double>((pressure.perRow * grid.rows + pressure.sharedByRows) * lanes) /
         (target_.vectorBits * target_.vectorRegisters);
}

/// A value that spills is stored once, and loaded for its share of the work.
double Grids::spillCost(const LaneGrid& grid, double work) const {
  const Pressure& pressure = pressureOf(grid);
  // Outside loops, a second register for each value gains more from independent work than spilling costs.
  if (!pressure.inLoop && grid.rows == 1 && grid.width <= 2 * native_) return 0;
  const double excess = std::max(shareOfRegisters(pressure, grid) - 1, 0.0);
  const double once =
      pressure.frequency * excess * target_.vectorRegisters * target_.costs.spill / (grid.width * grid.rows);
  const double invariant = shareOfRegisters({.perRow = pressure.invariant}, grid);
  const double reloaded = std::clamp(shareOfRegisters(pressure, grid) + invariant - 1, 0.0, invariant);
  return std::max(once, work * std::min(excess, 1.0) * estimate::reloadsPerOperation * grid.rows) +
         pressure.frequency * reloaded * target_.vectorRegisters * target_.costs.reload / (grid.width * grid.rows);
}

Candidate Grids::costed(const LaneGrid& grid) {
  const Operations& operations = operationsAt(grid.width);
  const Shapes* rowShapes = grid.rows > 1 ? &rows_[grid.rowDimension]->analysis.shapes : nullptr;
  const double work = costs_.vectorCost(operations, grid, rowShapes) * room_.idleFactor(grid);
  const double traffic = costs_.trafficCost(operations, grid, rowShapes);
  return {grid, work, (work + traffic + spillCost(grid, work)) * (rowShapes ? estimate::gainForRows : 1), traffic};
}

/// Widest first. Several registers for each value hide the latency of dependent operations and share the scalar work.
SmallVector<unsigned> Grids::candidateWidths() const {
  if (forcedWidth_ || !room_.mayGrow) return {native_};
  const uint32_t length = room_.compilation.space.knownExtent(dimension_);
  SmallVector<unsigned> widths;
  for (unsigned factor = estimate::mostRegistersPerValue; factor > 1; factor /= 2) {
    const LaneGrid grid = LaneGrid::oneRow(dimension_, native_ * factor);
    const bool fits = shareOfRegisters(pressure_, grid) <= estimate::pressureWithMoreLanes;
    if (fits && isPossible(grid) && (length % grid.width == 0 || length >= 4 * grid.width))
      widths.push_back(grid.width);
  }
  widths.push_back(native_);
  for (unsigned width = native_ / 2; width >= estimate::fewestLanes; width /= 2) widths.push_back(width);
  return widths;
}

bool Grids::hasRoomForRows(const LaneGrid& grid) const {
  return grid.width >= native_ && isPossible(grid) &&
         shareOfRegisters(pressureOf(grid), grid) <= estimate::pressureWithRows &&
         shareOfRegisters({.perRow = pressureOf(grid).carriedPerRow}, grid) <= estimate::pressureOfAccumulators;
}

Candidate Grids::cheapest() {
  Candidate best;
  double lowest = unavailable;
  const auto consider = [&](const LaneGrid& grid) {
    if (grid.width * grid.rows > native_ && room_.size * grid.width * grid.rows / native_ > budget::widenedRegion)
      return;
    const Candidate candidate = costed(grid);
    // Very wide code takes long to compile and leaves more to the general version, and more lanes wait at a branch.
    const unsigned registers = grid.width / native_;
    const bool isVeryWide = registers > (pressure_.inLoop && !lanes_.divergence.any() ? 4 : 2);
    const double rank = candidate.rank * (isVeryWide ? estimate::gainForMoreRegisters : 1);
    if (rank < lowest) std::tie(best, lowest) = std::pair(candidate, rank);
  };
  const SmallVector<unsigned> widths = candidateWidths();
  for (const unsigned width : widths) consider(LaneGrid::oneRow(dimension_, width));
  for (const unsigned rowDimension : seq(dimensionCount))
    for (const unsigned width : widths)
      for (LaneGrid grid{{dimension_, width, rowDimension, 2}}; grid.rows <= estimate::mostRows && hasRoomForRows(grid);
           grid.rows *= 2)
        consider(grid);
  return best;
}

}  // namespace weft::compiler
