// The order that sub-group barriers, releases and acquires put accesses in.
//
// Releases are numbered by a Lamport clock: each gets a number above all that its work-item has acquired, and above
// the last on its atomic. A clock also has a bit for each atomic that has fed it. An access counts as before another if
// it was released under a number that the other's work-item has reached, on an atomic whose bit that one has. That
// holds whenever they are truly ordered, so it may miss a race but never invents one.
#pragma once

#include <mutex>
#include <unordered_map>
#include <vector>

#include "runtime/kernel_checks/stamp_layout.h"

namespace weft {

struct ReleaseClock {
  void join(const ReleaseClock& other);
  /// Without the atomics of the memory that the flags do not name.
  ReleaseClock only(uint32_t fences) const;

  uint64_t number = 0;
  uint64_t forLocal = 0, forGlobal = 0;  ///< The atomics through which each kind of memory is ordered.
};

/// The releases of a whole launch.
class Releases {
 public:
  /// The accesses that one release publishes.
  struct Release {
    ReleaseClock clock;
    uint32_t item = 0;
    uint64_t time = 0;          ///< The work-item's own, up to this.
    uint64_t subGroupTime = 0;  ///< Its sub-group's, before this.
    uint64_t groupTime = 0;     ///< Its group's, before this.
  };

  struct Atomic {
    ReleaseClock clock;
    uint64_t bit = 0;
    uint64_t group = 0;      ///< The last that has released it.
    uint64_t handovers = 0;  ///< How often that has changed.
  };

  std::mutex mutex;
  std::unordered_map<uint64_t, std::vector<Release>> ofGroups;
  std::unordered_map<uint64_t, Atomic> atomics;  ///< By their addresses.
  uint64_t atomicsSeen = 0;
};

/// Of the group that a thread is running.
class GroupClock {
 public:
  GroupClock(Releases& releases, uint32_t subGroupSize) : releases_(releases), subGroupSize_(subGroupSize) {}

  void begin(uint64_t group, uint32_t itemCount);
  /// Returns the work-item's next time. Only a release or an acquire has an address.
  uint64_t synchronize(uint32_t item, SyncEvent event, uint32_t flags, uint64_t address);
  /// Whether an earlier access, to memory of the kind that `fence` names, is ordered before what the work-item does
  /// now.
  bool orders(const Stamp& earlier, uint32_t item, FenceFlag fence) const;

 private:
  /// A sub-group or the group.
  struct Member {
    uint64_t barriers = 0;
    uint64_t barrierTime = 1;
    ReleaseClock acquired;  ///< What its work-items had at the last barrier.
    ReleaseClock mostAcquired;
  };
  struct Item {
    uint64_t barriers = 0, subGroupBarriers = 0, released = 0;
    ReleaseClock acquired;
    Releases::Atomic left;  ///< As its last release left that.
    uint32_t releaseCount = 0, lastRelease = 0;
  };
  struct SubGroup : Member {
    uint64_t localSince = 0, globalSince = 0;
  };

  uint64_t pass(Member& member, uint64_t barriers);
  ReleaseClock acquiredBy(uint32_t item) const;
  void release(uint32_t item, uint32_t flags, uint64_t address);
  void acquire(uint32_t item, uint32_t flags, uint64_t address);

  Releases& releases_;
  uint32_t subGroupSize_;
  uint64_t number_ = 0;
  uint32_t itemCount_ = 0;
  uint64_t now_ = 1;
  Member group_;
  // Empty until the group first synchronizes.
  std::vector<Item> items_;
  std::vector<SubGroup> subGroups_;
};

}  // namespace weft
