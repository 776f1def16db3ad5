#pragma once

#include <cstdint>
#include <string_view>

#include <llvm/ADT/STLFunctionalExtras.h>

namespace weft {

class Device;

/// Work that takes less than this is not worth sharing with another thread.
inline constexpr uint64_t smallestPieceNanoseconds = 4'000;

struct Piece {
  uint64_t begin;
  uint64_t end;
  /// Less than the device's compute units. No two threads of a loop have the same.
  unsigned seat = 0;
};

using PieceBody = llvm::function_ref<void(const Piece&)>;

/// Covers [0, count) with calls of `body`, on the calling thread and about one other for each further `grain`.
/// A `count` within `grain` is one plain call. If `body` throws, the ranges not yet begun are dropped and
/// the exception reaches the caller. `name` says in the trace whose loop it is. Returns the time that the pieces
/// took, summed over the threads.
uint64_t parallelFor(Device& device, std::string_view name, uint64_t count, uint64_t grain, PieceBody body);

}  // namespace weft
