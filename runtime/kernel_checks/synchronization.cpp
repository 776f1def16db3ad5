#include "runtime/kernel_checks/synchronization.h"

namespace weft {
namespace {

/// A work-item that spins on a lock releases all the time. Its later releases count as the last of these.
constexpr uint32_t mostReleasesOfItem = 8;

}  // namespace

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

uint64_t GroupClock::acquiredBy(uint32_t item) const {
  return std::max({items_[item].acquired, subGroups_[item / subGroupSize_].acquired, group_.acquired});
}

void GroupClock::release(uint32_t item, uint64_t address) {
  Item& own = items_[item];
  const std::lock_guard lock(releases_.mutex);
  uint64_t& clock = releases_.clocks[address];
  own.released = clock = std::max({clock, own.released, acquiredBy(item)}) + 1;
  std::vector<Releases::Release>& log = releases_.ofGroups[number_];
  if (own.releaseCount < mostReleasesOfItem) {
    ++own.releaseCount;
    own.lastRelease = log.size();
    log.push_back({clock, item});
  }
  Releases::Release& entry = log[own.lastRelease];
  entry.time = now_;
  entry.subGroupTime = subGroups_[item / subGroupSize_].barrierTime;
  entry.groupTime = group_.barrierTime;
}

uint64_t GroupClock::synchronize(uint32_t item, SyncEvent event, uint64_t operand) {
  items_.resize(itemCount_);
  subGroups_.resize(itemCount_ / subGroupSize_ + 1);
  Item& own = items_[item];
  SubGroup& subGroup = subGroups_[item / subGroupSize_];
  switch (event) {
    case SyncEvent::Barrier:
      return pass(group_, ++own.barriers);
    case SyncEvent::SubGroupBarrier:
      pass(subGroup, ++own.subGroupBarriers);
      if (operand & LocalFence) subGroup.localSince = subGroup.barrierTime;
      if (operand & GlobalFence) subGroup.globalSince = subGroup.barrierTime;
      return subGroup.barrierTime;
    case SyncEvent::Release:
      release(item, operand);
      return ++now_;
    case SyncEvent::Acquire: {
      const std::lock_guard lock(releases_.mutex);
      if (const auto clock = releases_.clocks.find(operand); clock != releases_.clocks.end())
        for (uint64_t* acquired : {&own.acquired, &subGroup.mostAcquired, &group_.mostAcquired})
          *acquired = std::max(*acquired, clock->second);
      return now_;
    }
  }
}

bool GroupClock::orders(const Stamp& earlier, uint32_t item, FenceFlag fence) const {
  if (items_.empty()) return false;
  const auto inSubGroupOf = [&](uint32_t other) { return earlier.item / subGroupSize_ == other / subGroupSize_; };
  const SubGroup& subGroup = subGroups_[item / subGroupSize_];
  if (earlier.group == number_ && inSubGroupOf(item) &&
      earlier.time < (fence == LocalFence ? subGroup.localSince : subGroup.globalSince))
    return true;

  const uint64_t acquired = acquiredBy(item);
  if (acquired == 0) return false;
  const std::lock_guard lock(releases_.mutex);
  const auto log = releases_.ofGroups.find(earlier.group);
  const auto publishes = [&](const Releases::Release& release) {
    return release.clock <= acquired &&
           ((earlier.item == release.item && earlier.time <= release.time) || earlier.time < release.groupTime ||
            (inSubGroupOf(release.item) && earlier.time < release.subGroupTime));
  };
  return log != releases_.ofGroups.end() && std::any_of(log->second.rbegin(), log->second.rend(), publishes);
}

}  // namespace weft
