// How much code, memory and search the compiler spends, on any CPU. Changing a number here changes no result. Sizes of
// code are in instructions of the IR.
#pragma once

#include <cstdint>

namespace weft::compiler::budget {

// Inlining.

/// While a kernel is larger than `kernel`, functions of at least the size `callee` become subroutines.
struct Inlining {
  uint64_t kernel;
  uint64_t callee;
  /// A private variable whose address is passed stays in memory, so such a call costs more.
  bool takesPrivatePointers;
};
inline constexpr Inlining inlining[] = {{40'000, 400, true}, {10'000, 400, false}, {10'000, 40, false}};
/// Up to this size, whatever may need lock step is inlined all the same.
inline constexpr uint64_t kernelInLockStep = 200'000;
/// Past this many versions of a subroutine, one that assumes nothing of its arguments serves all other calls.
inline constexpr unsigned subroutineVersions = 4;

/// What the checks of one access add to the size of a function.
inline constexpr unsigned checkedAccess = 24;
/// The values through which the variables behind an uninitialized one are looked for.
inline constexpr unsigned originSearch = 200;

// Unrolling: the size of the unrolled loop.

inline constexpr uint64_t unrolledLoop = 320;
inline constexpr uint64_t unrolledOnRequest = 4000;
/// Where it dissolves a private array into registers, or folds a table.
inline constexpr uint64_t unrolledToDissolve = 1200;
/// The same in code that will not be widened, and so is not copied again.
inline constexpr uint64_t unrolledToDissolveInScalarCode = 6000;
/// A function above this size gets only the first of these.
inline constexpr uint64_t functionWithUnrolling = 30'000;
inline constexpr unsigned unrolledNestDepth = 4;
/// The elements of a copy or fill that need no loop.
inline constexpr uint64_t unrolledCopy = 32;
/// The body of a loop that is unrolled so that its loads can be packed.
inline constexpr unsigned rowWalkBody = 100;
/// The lanes for which an instruction is repeated without a loop.
inline constexpr unsigned unrolledLanes = 16;
/// The same for a lone store or prefetch.
inline constexpr unsigned unrolledAccessLanes = 32;
/// A version with more atomics repeats each in a loop.
inline constexpr int unrolledAtomics = 32;

// Copies of code.

inline constexpr unsigned peeledGridStride = 400;
/// An expression that is computed once at a join instead of in each arm.
inline constexpr unsigned mergedExpression = 16;
/// Each takes a register.
inline constexpr unsigned carriedLoads = 8;
/// An expression that is computed again after a barrier instead of being kept.
inline constexpr unsigned recomputedExpression = 40;
/// Each barrier that some work-items may skip gets a copy of the code after it.
inline constexpr unsigned skippableBarriers = 16;
/// A larger kernel in small groups is not widened across them, unless a plan asks for it.
inline constexpr unsigned fusedKernel = 5000;
/// A larger region gets no interior version.
inline constexpr unsigned regionWithInterior = 1500;
/// A region's size times the copies that a wider grid makes of each instruction.
inline constexpr unsigned widenedRegion = 4000;
/// The same for a plan that is asked for, which is mostly compiled in the background.
inline constexpr unsigned widenedOnRequest = 12'000;
/// The elements that the accesses of one function may try in turn.
inline constexpr unsigned triedElements = 400;
/// A loop that is split runs at most this many times its instructions.
inline constexpr double repeatedWork = 1.5;
/// A larger iteration gains nothing from knowing its loop's bound, and is not compiled again for it.
inline constexpr double iterationWithHotBound = 1000;

// The code generator's time grows faster than a function's size, so large parts get functions of their own.

/// Out of a larger version LLVM would also hoist more than the registers hold.
inline constexpr unsigned inlineVersion = 2000;
inline constexpr unsigned inlineRegions = 3000;
/// The same holds for a block, which is cut into pieces of this size.
inline constexpr uint64_t machineBlock = 1000;

// Memory, in bytes.

/// What a barrier that the compiler adds may keep for each work-item. That of a thousand fits a second-level cache.
inline constexpr uint64_t addedBarrierState = 512;
/// The private arrays of the work-items that run together.
inline constexpr uint64_t privateArrays = 1 << 20;
inline constexpr uint64_t privateArraysOnStack = 256 << 10;

// Searches, which would otherwise be quadratic.

/// The plans that a variant offers for timing.
inline constexpr unsigned otherPlans = 8;
/// Each guard also costs a few instructions for every row.
inline constexpr unsigned guards = 48;
inline constexpr unsigned accessesBesideCarriedLoads = 64;
inline constexpr unsigned prefetchedStreams = 256;
inline constexpr unsigned openPackFamilies = 16;
inline constexpr unsigned packFamilyMembers = 64;

}  // namespace weft::compiler::budget
