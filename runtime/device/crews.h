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

/// The threads of one loop. Idle crews come before busy ones, and among those the crews of the caller's node come
/// first. Seats are numbered in that order, unless all of the device's threads are there from the start: then they
/// follow the nodes' order, wherever the caller runs.
class Lineup {
 public:
  struct Member {
    unsigned crew;
    unsigned firstSeat;
  };
  using IsBusy = llvm::function_ref<bool(unsigned crew)>;

  Lineup(std::span<const Crew> crews, unsigned callersNode, uint64_t wanted, IsBusy isBusy);

  /// Adds crews until there are `wanted` seats, or none is left. Other threads may go on reading the earlier helpers.
  void grow(uint64_t wanted, IsBusy isBusy);

  /// In the order in which they are called. It does not read their number, which may be changing.
  const Member& helper(unsigned index) const { return helpers_.data()[index]; }
  unsigned helperCount() const { return helpers_.size(); }
  unsigned seats() const { return seats_; }
  unsigned callersSeat() const { return callersSeat_; }

 private:
  std::span<const Crew> crews_;
  unsigned replaced_;  ///< The crew whose place the caller takes.
  unsigned asked_ = 0;
  unsigned seats_ = 1;
  unsigned callersSeat_ = 0;
  llvm::SmallVector<Member, 64> helpers_;
  llvm::SmallVector<unsigned, 64> passedOver_;
};

/// Every thread that joins a loop first calls up to this many of the crews that nobody has called yet.
inline constexpr unsigned callsPerThread = 4;

}  // namespace weft
