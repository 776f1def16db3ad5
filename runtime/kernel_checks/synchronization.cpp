#include "runtime/kernel_checks/synchronization.h"

#include <utility>

namespace weft {
namespace {

/// A work-item that spins on a lock releases all the time. Its later releases count as the last of these.
constexpr uint32_t mostReleasesOfItem = 8;

/// Atomics take their bits in turn. With a prime number of them, those of neighbouring groups seldom share one.
constexpr unsigned atomicBits = 61;

}  // namespace

void ReleaseClock::join(const ReleaseClock& other) {
  *this = {std::max(number, other.number), forLocal | other.forLocal, forGlobal | other.forGlobal};
}

ReleaseClock ReleaseClock::only(uint32_t fences) const {
  return {number, fences & LocalFence ? forLocal : 0, fences & GlobalFence ? forGlobal : 0};
}

void GroupClock::begin(uint64_t group, uint32_t itemCount) {
  number_ = group;
  itemCount_ = itemCount;
  now_ = 1;
  group_ = {};
  items_.clear();
  subGroups_.clear();
}

/// The first to come out of a barrier sets the time for all.
uint64_t GroupClock::pass(Member& member, uint64_t barriers) {
  if (barriers > member.barriers) {
    member.barriers = barriers;
    member.barrierTime = ++now_;
    member.acquired = member.mostAcquired;
  }
  return member.barrierTime;
}

ReleaseClock GroupClock::acquiredBy(uint32_t item) const {
  ReleaseClock acquired = items_[item].acquired;
  acquired.join(subGroups_[item / subGroupSize_].acquired);
  acquired.join(group_.acquired);
  return acquired;
}

void GroupClock::release(uint32_t item, uint32_t flags, uint64_t address) {
  Item& own = items_[item];
  const std::lock_guard lock(releases_.mutex);
  Releases::Atomic& atomic = releases_.atomics[address];
  // The groups of a thread have their local memory at one address.
  if (atomic.bit == 0 || (flags & OnLocalAtomic && atomic.group != number_))
    atomic = {.bit = uint64_t{1} << releases_.atomicsSeen++ % atomicBits};
  if (std::exchange(atomic.group, number_) != number_) ++atomic.handovers;

  atomic.clock.join(acquiredBy(item).only(flags));
  own.released = std::max(atomic.clock.number, own.released) + 1;
  const ReleaseClock clock = ReleaseClock{own.released, atomic.bit, atomic.bit}.only(flags);
  atomic.clock.join(clock);
  own.left = atomic;

  std::vector<Releases::Release>& log = releases_.ofGroups[number_];
  if (own.releaseCount < mostReleasesOfItem) {
    ++own.releaseCount;
    own.lastRelease = log.size();
    log.push_back({clock, item});
  }
  Releases::Release& entry = log[own.lastRelease];
  entry.clock.join({0, clock.forLocal, clock.forGlobal});
  entry.time = now_;
  entry.subGroupTime = subGroups_[item / subGroupSize_].barrierTime;
  entry.groupTime = group_.barrierTime;
}

void GroupClock::acquire(uint32_t item, uint32_t flags, uint64_t address) {
  Item& own = items_[item];
  const std::lock_guard lock(releases_.mutex);
  const auto found = releases_.atomics.find(address);
  if (found == releases_.atomics.end()) return;
  const Releases::Atomic& atomic = found->second;
  if (flags & OnLocalAtomic && atomic.group != number_) return;
  // The later lanes of a vector have announced their releases too, but their updates come after this one. That of
  // another thread may have come before it.
  const bool isUndisturbed = flags & FollowsRelease && atomic.handovers == own.left.handovers;
  const ReleaseClock seen = (isUndisturbed ? own.left : atomic).clock.only(flags);
  for (ReleaseClock* acquired : {&own.acquired, &subGroups_[item / subGroupSize_].mostAcquired, &group_.mostAcquired})
    acquired->join(seen);
}

uint64_t GroupClock::synchronize(uint32_t item, SyncEvent event, uint32_t flags, uint64_t address) {
  items_.resize(itemCount_);
  subGroups_.resize(itemCount_ / subGroupSize_ + 1);
  Item& own = items_[item];
  SubGroup& subGroup = subGroups_[item / subGroupSize_];
  switch (event) {
    case SyncEvent::Barrier:
      return pass(group_, ++own.barriers);
    case SyncEvent::SubGroupBarrier:
      pass(subGroup, ++own.subGroupBarriers);
      if (flags & LocalFence) subGroup.localSince = subGroup.barrierTime;
      if (flags & GlobalFence) subGroup.globalSince = subGroup.barrierTime;
      return subGroup.barrierTime;
    case SyncEvent::Release:
      release(item, flags, address);
      return ++now_;
    case SyncEvent::Acquire:
      acquire(item, flags, address);
      return now_;
    case SyncEvent::CopyFence:
      return now_;
  }
}

bool GroupClock::orders(const Stamp& earlier, uint32_t item, FenceFlag fence) const {
  if (items_.empty()) return false;
  const auto inSubGroupOf = [&](uint32_t other) { return earlier.item / subGroupSize_ == other / subGroupSize_; };
  const SubGroup& subGroup = subGroups_[item / subGroupSize_];
  const bool isOwnGroup = earlier.group == number_, isOwnSubGroup = isOwnGroup && inSubGroupOf(item);
  if (isOwnSubGroup && earlier.time < (fence == LocalFence ? subGroup.localSince : subGroup.globalSince)) return true;

  // Programs let one work-item release or acquire for all, with a barrier that lacks the flag. That is granted, but it
  // orders nothing among those who meet at the barrier.
  ReleaseClock acquired = items_[item].acquired;
  if (!isOwnSubGroup) acquired.join(subGroup.acquired);
  if (!isOwnGroup) acquired.join(group_.acquired);
  const auto atomics = fence == LocalFence ? &ReleaseClock::forLocal : &ReleaseClock::forGlobal;
  if (acquired.*atomics == 0) return false;
  const std::lock_guard lock(releases_.mutex);
  const auto log = releases_.ofGroups.find(earlier.group);
  const auto publishes = [&](const Releases::Release& release) {
    return release.clock.number <= acquired.number && (release.clock.*atomics & acquired.*atomics) != 0 &&
           ((earlier.item == release.item && earlier.time <= release.time) ||
            (!isOwnGroup && earlier.time < release.groupTime) ||
            (!isOwnSubGroup && inSubGroupOf(release.item) && earlier.time < release.subGroupTime));
  };
  return log != releases_.ofGroups.end() && std::any_of(log->second.rbegin(), log->second.rend(), publishes);
}

}  // namespace weft
