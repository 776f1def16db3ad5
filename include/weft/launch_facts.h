// The compiler's only input from a launch, and what it tells the runtime about the code that it made.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "weft/check_table.h"
#include "weft/lane_operations.h"

namespace weft {

inline constexpr uint64_t smallIdLimit = uint64_t{1} << 30;
/// Two addresses in a small object are equal if their low 32 bits are.
inline constexpr uint64_t smallObjectLimit = uint64_t{1} << 30;

/// The bits of a scalar argument, or the first eight bytes of the descriptor of an image or sampler.
struct KnownArgument {
  uint32_t index = 0;
  uint64_t bits = 0;
  bool operator==(const KnownArgument&) const = default;
};

/// A dimension is long if a group has this many work-items along it, which is enough to fill a vector.
inline constexpr uint32_t shortestLongDimension = 8;

inline constexpr uint32_t tileMultiple = 64;

/// Facts only make code faster. The default value claims nothing, and its code serves every launch. A new member is
/// compared, sent, cached and known to `weftc --facts` as soon as weft/fields.h lists it, which the compiler demands.
struct LaunchFacts {
  /// The size of every group that the code runs, which is also the enqueued size. Zeros if unknown.
  std::array<uint32_t, 3> localSize{};
  /// A hint, never relied on: bit d is set if dimension d is long.
  uint8_t longDimensions = 0;
  bool smallIds = false;         ///< Global offset plus global size is below smallIdLimit in every dimension.
  bool zeroOffset = false;       ///< The global offset is zero.
  bool smallBuffers = false;     ///< Each pointer argument is null or points into an allocation under smallObjectLimit.
  bool disjointBuffers = false;  ///< No two pointer or image arguments reach the same memory.
  bool outgrowsCaches = false;   ///< A hint: what the launch writes will have left the caches before it is read.
  /// The range is one long row with no offset, and the kernel cannot tell where its groups begin. Their sizes are
  /// multiples of tileMultiple.
  bool wholeTiles = false;
  /// The range is many whole groups of localSize, which is too few to fill a vector, and they have little local memory.
  bool fusibleGroups = false;
  bool operator==(const LaunchFacts&) const = default;
};

/// What one variant of a kernel is made for.
struct Specialization {
  LaunchFacts facts;
  std::vector<KnownArgument> arguments;
  /// The launch is small, so compiling quickly matters more than the speed of the code.
  bool draft = false;
  std::string plan;  ///< The text of a Plan. Empty leaves every choice to the cost model.
  bool operator==(const Specialization&) const = default;
};

inline constexpr uint32_t maxVectorWidth = 64;
inline constexpr uint32_t maxRows = 8;

/// The CPU that code is made for.
struct Target {
  std::string triple;
  std::string cpu;           ///< LLVM's name for it.
  std::string features;      ///< LLVM's list, such as "+avx2,-avx512f", applied on top of the CPU's own.
  uint32_t vectorWidth = 0;  ///< The number of lanes, a power of two; 0 lets the compiler choose.
  bool operator==(const Target&) const = default;
};

/// A buffer argument that a kernel only folds values into, with one atomic operation whose result it never reads.
struct Tally {
  uint32_t argument = 0;
  uint32_t operation = LaneAdd;
  uint32_t elementBytes = 4;
};

struct CodeInfo {
  uint64_t scratchBytes = 0;
  uint64_t scratchBytesPerItem = 0;
  uint64_t stackBytes = 0;         ///< At most.
  bool hasStackVariables = false;  ///< Otherwise the stack holds nothing that an index of the program reaches.
  /// The work-items that run together. A group whose size is a multiple of this wastes no lane.
  std::array<uint32_t, 3> laneGrid{1, 1, 1};
  uint32_t laneDimension = 0;  ///< Where most of the work has its lanes, and so probably its rows of memory.
  uint32_t width = 1;          ///< The lanes of the costliest region, for people to read.
  /// The code works out each work-item's group from its global id, and runs tiles of any size.
  bool fusesGroups = false;
  bool gainsFromFusing = false;  ///< It would do that, given LaunchFacts::fusibleGroups.
  /// A rough count of the instructions that one work-item takes, for use until the kernel has been timed.
  uint64_t estimatedCost = 1;
  bool hasLoops = false;
  bool transposes = false;    ///< Some access runs down the columns of the range, so square tiles suit the cache.
  bool keepsVectors = false;  ///< It has no lanes, so LaunchFacts::longDimensions was of no use.
  bool isDraft = false;       ///< Without Specialization::draft the code would be faster.
  /// Work-items count on lock step, so the groups must be the ones that the application asked for.
  bool exchangesValues = false;
  /// The scalar arguments that are worth knowing: they divide, or bound loops with short iterations.
  std::vector<uint32_t> hotArguments;
  std::vector<Tally> tallies;
  /// The plans that are one step from this code's own, the most promising first.
  std::vector<std::string> otherPlans;
  CheckTable checks;

  /// Arrays in scratch memory are padded, so that a whole vector can be stored at any work-item's element.
  static constexpr uint64_t paddedItems(uint64_t groupSize) { return (groupSize + 63) / 64 * 64 + 80; }
  uint64_t scratchFor(uint64_t groupSize) const { return scratchBytes + scratchBytesPerItem * paddedItems(groupSize); }
};

}  // namespace weft
