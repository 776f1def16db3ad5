#pragma once

#include <cstdint>
#include <string_view>

#include <llvm/ADT/STLFunctionalExtras.h>

namespace weft {

class Device;

/// Work that takes less than this is not worth sharing with another thread.
inline constexpr uint64_t smallestPieceNanoseconds = 4'000;

using RangeBody = llvm::function_ref<void(uint64_t begin, uint64_t end)>;

/// Covers [0, count) with calls of `body`, on the calling thread and the device's other cores. A range within `grain`
/// is never split, so a small `count` is one plain call. If `body` throws, the ranges not yet begun are dropped and
/// the exception reaches the caller. `name` says in the trace whose loop it is.
void parallelFor(Device& device, std::string_view name, uint64_t count, uint64_t grain, RangeBody body);

}  // namespace weft
