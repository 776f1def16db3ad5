// The order that sub-group barriers, releases and acquires put accesses in.
//
// Releases are numbered by a Lamport clock: each gets a number above all that its work-item has acquired, and above
// the last on its atomic. An access counts as before another if it was released under a number that the other's
// work-item has reached. That holds whenever they are truly ordered, so it may miss a race but never invents one.
#pragma once

#include <mutex>
#include <unordered_map>
#include <vector>

#include "runtime/kernel_checks/stamp_layout.h"

namespace weft {

/// The releases of a whole launch.
class Releases {
 public:
  /// The accesses that one release publishes.
  struct Release {
    uint64_t clock = 0;
    uint32_t item = 0;
    uint64_t time = 0;          ///< The work-item's own, up to this.
    uint64_t subGroupTime = 0;  ///< Its sub-group's, before this.
    uint64_t groupTime = 0;     ///< Its group's, before this.
  };

  std::mutex mutex;
  std::unordered_map<uint64_t, std::vector<Release>> ofGroups;
  std::unordered_map<uint64_t, uint64_t> clocks;  ///< By the addresses of atomics.
};

/// Of the group that a thread is running.
class GroupClock {
 public:
  GroupClock(Releases& releases, uint32_t subGroupSize) : releases_(releases), subGroupSize_(subGroupSize) {}

  void begin(uint64_t group, uint32_t itemCount);
  /// Returns the work-item's next time. The operand is the flags of a barrier, or the address of an atomic.
  uint64_t synchronize(uint32_t item, SyncEvent event, uint64_t operand);
  /// Whether an earlier access, to memory of the kind that `fence` names, is ordered before what the work-item does
  /// now.
  bool orders(const Stamp& earlier, uint32_t item, FenceFlag fence) const;

 private:
  /// A sub-group or the group.
  struct Member {
    uint64_t barriers = 0;
    uint64_t barrierTime = 1;
    uint64_t acquired = 0;  ///< What its work-items had at the last barrier.
    uint64_t mostAcquired = 0;
  };
  struct Item {
    uint64_t barriers = 0, subGroupBarriers = 0, acquired = 0, released = 0;
    uint32_t releaseCount = 0, lastRelease = 0;
  };
  struct SubGroup : Member {
    uint64_t localSince = 0, globalSince = 0;
  };

  uint64_t pass(Member& member, uint64_t barriers);
  uint64_t acquiredBy(uint32_t item) const;
  void release(uint32_t item, uint64_t address);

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
