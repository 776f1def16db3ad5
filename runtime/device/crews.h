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

/// The threads of one loop. Seats are numbered in the crews' order, so they do not depend on where the caller runs.
struct Lineup {
  struct Member {
    unsigned crew;
    unsigned firstSeat;
  };

  /// Seats at least `wanted` threads if there are so many. Idle crews come before busy ones, and among those the crews
  /// of the caller's node come first.
  Lineup(std::span<const Crew> crews, unsigned callersNode, uint64_t wanted, llvm::function_ref<bool(unsigned)> isBusy);

  /// In the order in which they are called.
  llvm::SmallVector<Member, 8> helpers;
  unsigned callersSeat = 0;
  unsigned seats = 0;
};

/// Every thread that joins a loop first calls up to this many of the crews that nobody has called yet.
inline constexpr unsigned callsPerThread = 4;

}  // namespace weft
