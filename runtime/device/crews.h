// A device's threads work in crews, which wake and sleep as a whole. A crew lies within one NUMA node, and is as large
// as all of that node's crews before it, up to a limit. So a loop wakes about as many threads as it can use.
#pragma once

#include <span>
#include <vector>

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace weft {

struct Crew {
  unsigned node;
  unsigned size;
};

/// The crews for nodes with so many threads each. A node's first crew is one thread, which stands in for a caller that
/// runs on another node.
std::vector<Crew> formCrews(std::span<const unsigned> threadsOfNodes);

/// How many threads are worth waking for work that takes one thread so long.
uint64_t threadsWorthWaking(uint64_t nanoseconds);

/// The threads of one loop. Those that it is expected to need start with a share, and the others are its reserve.
struct Lineup {
  struct Member {
    unsigned crew;
    unsigned firstSeat;
  };

  /// Gives shares to at least `wanted` threads and seats to at least `useful`, if there are so many. Idle crews come
  /// before busy ones, and among those the crews of the caller's node come first. Seats are numbered in that order,
  /// unless all of the device's threads get a share: then they follow the nodes' order, wherever the caller runs.
  Lineup(std::span<const Crew> crews, unsigned callersNode, uint64_t wanted, uint64_t useful,
         llvm::function_ref<bool(unsigned)> isBusy);

  /// The number of seats that the caller and the first so many helpers fill.
  unsigned seatsOf(unsigned helperCount) const {
    return helperCount == helpers.size() ? allSeats : helpers[helperCount].firstSeat;
  }

  /// In the order in which they are called.
  llvm::SmallVector<Member, 32> helpers;
  unsigned helpersWithShares = 0;
  unsigned callersSeat = 0;
  unsigned allSeats = 1;
};

/// Every thread that joins a loop first calls up to this many of the crews that nobody has called yet.
inline constexpr unsigned callsPerThread = 4;

}  // namespace weft
