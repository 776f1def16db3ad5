// The checker's state on one thread of a launch, and what checked code calls there when something may be wrong.
#pragma once

#include <deque>

#include <llvm/ADT/DenseMap.h>

#include "runtime/kernel_checks/async_copies.h"
#include "runtime/kernel_checks/checked_launch.h"

namespace weft {

/// What every call from checked code begins with.
struct CheckCall {
  uint32_t site, caller, item;
};

class CheckedThread : public CheckState {
 public:
  explicit CheckedThread(CheckedLaunch& launch);

  /// A KernelEntry that calls `entry` for one group at a time.
  static KernelStatus runGroups(const void* arguments, const Launch* launch, const Worker* worker, uint64_t firstGroup,
                                uint64_t endGroup);
  KernelEntry entry = nullptr;

  // compiler/checks/ makes the calls of these.
  uint64_t access(CheckCall call, uint64_t tag, uint64_t offset);
  void report(CheckCall call, uint64_t first, uint64_t second, uint64_t third);
  void race(CheckCall call, uint64_t tag, uint64_t offset, uint64_t cell, uint64_t stamp, uint64_t since,
            uint64_t written, uint64_t moment);
  const ObjectRecord* find(CheckCall call, uint64_t address);
  void stray(CheckCall call, uint64_t tag, uint64_t address);
  uint64_t synchronize(CheckCall call, uint64_t event, uint64_t flags, uint64_t address);
  uint64_t copy(CheckCall call, uint64_t arguments, uint64_t event);
  void wait(CheckCall call, uint64_t event);

  const std::map<Hit::Key, Hit>& hits() const { return hits_; }
  const BoundObject& objectAt(uint32_t index) const;
  void addExtents() const;

 private:
  void allocateLocalShadows();
  void beginGroup(const Launch& launch, uint64_t index);
  void endGroup();
  void note(Hit hit);
  void noteParting(uint32_t item, uint64_t history, uint32_t otherItem, uint64_t otherHistory);
  ObjectRecord& recordAt(uint32_t index);
  const ObjectRecord* holderOf(uint64_t address);
  bool isOrdered(uint64_t& stamp, const Stamp& own, uint32_t item, uint64_t since, FenceFlag fence);
  void hideWriter(const uint64_t& cell, uint64_t hidden, uint64_t keeper, uint64_t since, bool hidesOthers);

  CheckedLaunch& launch_;
  const Size3 groupCounts_;
  std::vector<ObjectRecord> records_;
  std::deque<BoundObject> found_;  ///< Their indices follow those of the records.
  std::map<uint64_t, BoundObject*, std::greater<>> foundByAddress_;
  ZeroedBytes localShadows_;
  std::span<uint8_t> localStamps_, localDefinedness_;
  std::map<Hit::Key, Hit> hits_;

  // Of the group that is running.
  uint64_t number_ = 0;
  uint32_t itemCount_ = 0;
  bool hasParted_ = false;
  std::vector<uint64_t> histories_;
  std::map<uint64_t, const ObjectRecord*> strays_;  ///< The objects of stored pointers that point outside them.
  llvm::DenseMap<const uint64_t*, uint64_t> hiddenWriters_;  ///< By the stamps that have HidesOtherWriter.
  GroupClock clock_;
  AsyncCopies copies_;
};

}  // namespace weft
