#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/MathExtras.h>

namespace weft {

class Device;

/// Work that takes less than this is not worth sharing with another thread.
inline constexpr uint64_t smallestPieceNanoseconds = 4'000;
/// About what it takes until a sleeping thread is at work.
inline constexpr uint64_t wakingNanoseconds = 60'000;
/// A thread looks for tasks for a little longer than this before it sleeps.
inline constexpr uint64_t awakeNanoseconds = 700'000;

struct Piece {
  uint64_t begin;
  uint64_t end;
  /// Less than the device's compute units. No two threads of a loop have the same.
  unsigned seat = 0;
};

using PieceBody = llvm::function_ref<void(const Piece&)>;

struct LoopSize {
  /// For a loop whose every `grain` takes about as long as the smallest piece.
  LoopSize(uint64_t count, uint64_t grain) : LoopSize(count, grain, 0) {
    nanoseconds = pieces() * smallestPieceNanoseconds;
  }
  LoopSize(uint64_t count, uint64_t grain, uint64_t nanoseconds)
      : count(count), grain(std::max<uint64_t>(grain, 1)), nanoseconds(nanoseconds) {}

  uint64_t pieces() const { return llvm::divideCeil(count, grain); }
  uint64_t usefulThreads() const { return mayOverrun ? count : pieces(); }

  uint64_t count;
  uint64_t grain;        ///< A count within it is one plain call.
  uint64_t nanoseconds;  ///< What one thread is expected to take.
  /// How long it takes depends on its data, so that a far smaller grain may turn out to be right.
  bool mayOverrun = false;
  /// On several NUMA nodes every thread gets a share, so that pages land where the longest loops will look for them.
  bool placesPages = false;
};

/// Covers [0, count) with calls of `body`, on the calling thread and as many others as pay. If `body` throws, the
/// pieces not yet begun are dropped and the exception reaches the caller. `name` says in the trace whose loop it is.
/// Returns the time that the pieces took, summed over the threads.
uint64_t parallelFor(Device& device, std::string_view name, const LoopSize& size, PieceBody body);

}  // namespace weft
