// All that the stages may know of the CPU that they make code for. Each family of processors has a file that fills it
// in.
#pragma once

#include <algorithm>
#include <cmath>

namespace llvm {
class MCSubtargetInfo;
}

namespace weft::compiler {

/// The cost of what a processor has no instruction for.
inline constexpr double unavailable = HUGE_VAL;

/// The unit is the time of one simple instruction in a run of independent ones.
struct Costs {
  // Of one operation, on a scalar or on a register.
  double scalarInteger = 0.5;  ///< There are more units for these than for vectors, and they work beside them.
  double integerProduct = 1;
  double integerDivision = 8;
  double floatDivision = 4;
  double lockedAtomic = 20;
  double unlockedAtomic = 3;
  double call = 16;       ///< With its arguments, and the registers that are saved.
  double test = 3;        ///< Of a mask, with a branch that is predicted well.
  double reload = 0.5;    ///< Of a vector that does not change, as an operand.
  double constant = 0.5;  ///< Broadcasting one from memory, for all the registers that need it.
  double misprediction = 16;
  double spill = 2.5;           ///< The store and the loads of a value that finds no register.
  double shuffle = 2;           ///< Of two registers, across all their lanes.
  double lookUp = unavailable;  ///< Of a register of bytes, for each register of the table.
  double maskedLoad = unavailable;
  double maskedStore = unavailable;
  double cacheMiss = 4;  ///< For a line from the second level, among others that are on their way.

  // For each lane.
  double stridedLane = 1.25;  ///< A scalar access at a computed address, with the move into or out of the vector.
  double scalarLane = 2.5;    ///< The same at an address that comes out of a vector.
  double scalarStoreLane = 3;
  double gatherLane = unavailable;
  double scatterLane = unavailable;
};

/// In cycles.
struct Latencies {
  double integer = 1.5, product = 3, real = 3, fma = 4, division = 12, comparison = 3, load = 6;
  double instructionsPerCycle = 2.5;  ///< What Costs takes for its unit.
  /// The instructions that wait for their operands side by side, and so how far ahead the processor finds work.
  double window = 120;
};

struct TargetInfo {
  unsigned vectorBits = 128;
  unsigned vectorRegisters = 16;
  /// The scalar registers that are left for the addresses of lanes.
  unsigned addressRegisters = 8;
  /// The lines that the first-level cache can hold if they are a power of two apart.
  unsigned cacheWays = 8;
  /// The vector instructions that the instruction cache holds.
  unsigned cachedInstructions = 5000;

  bool fma = false;
  bool maskRegisters = false;  ///< Otherwise a mask is an ordinary vector.
  /// A blend takes each bit by the mask's, not each lane by its sign, and no instruction collects the signs.
  bool wholeMasks = false;
  /// The smallest element, in bytes, that one instruction can load or store under a mask.
  unsigned maskedElementBytes = 4;
  /// The 32-bit words among which one instruction picks for each lane. 0 if there is none.
  unsigned permutedWords = 0;
  bool expandsWords = false;      ///< One instruction spreads a vector's first words over the lanes of a mask.
  bool rsqrtEstimate = false;     ///< Good to 14 bits, subnormals included, and the same at every width.
  bool overflowsToLeast = false;  ///< Out of range, a conversion to a signed integer gives the least one.
  bool byteDots = false;  ///< One instruction sums the products of the bytes of each word, if they are equally signed.
  bool mixedByteDots = false;               ///< Also those of unsigned bytes with signed ones.
  bool minimumHeedsSignallingNans = false;  ///< Of a number and a signalling NaN, `llvm.minnum` gives a NaN.
  bool weaklyOrdered = false;               ///< Other threads may see two loads or two stores out of order.
  bool hasStreamingStores = false;
  bool streamingStores = false;  ///< Even a single core writes to memory faster past the caches than through them.

  Costs costs;
  Latencies latencies;

  unsigned wordsPerRegister() const { return vectorBits / 32; }
  /// A part of a register costs as much as a whole one.
  double registersFor(unsigned elementBits, unsigned lanes) const {
    return std::max(1.0, static_cast<double>(elementBits) * lanes / vectorBits);
  }
};

struct Architecture {
  void (*registerBackEnd)();
  TargetInfo (*describe)(const llvm::MCSubtargetInfo& cpu);
  /// If not null, code has only this CPU's instructions and those of the target's features, and the target's CPU tunes
  /// it.
  const char* baseCpu = nullptr;
};
extern const Architecture x86Architecture, aarch64Architecture;

}  // namespace weft::compiler
