#pragma once

#include <algorithm>
#include <bit>

#include "weft/check_abi.h"

namespace weft {

/// Who made an access, and when.
struct Stamp {
  uint64_t group = 0;  ///< Its number in the range, with x running fastest.
  uint64_t time = 0;
  uint32_t item = 0;
  uint32_t site = 0;
};

/// Shares out the bits of a stamp for one launch. Time gets those that groups and work-items leave.
class StampLayout {
 public:
  StampLayout(uint64_t groups, uint64_t itemsPerGroup)
      : timeShift_(stampItemShift + std::bit_width(itemsPerGroup)),
        groupShift_(std::max<unsigned>(64 - std::bit_width(groups), timeShift_ + leastTimeBits)) {}

  /// Stands for a group's asynchronous copies.
  uint32_t copyItem() const { return (1U << (timeShift_ - stampItemShift)) - 1; }
  /// The upper half of the times is for those copies.
  uint64_t lastTime() const { return (uint64_t{1} << (groupShift_ - timeShift_ - 1)) - 2; }
  uint64_t timeOfCopy(uint64_t number) const { return lastTime() + 2 + std::min(number, lastTime()); }
  uint64_t copyAt(uint64_t time) const { return time - timeOfCopy(0); }

  uint64_t encode(const Stamp& stamp) const {
    return stamp.group << groupShift_ | stamp.time << timeShift_ | uint64_t{stamp.item} << stampItemShift | stamp.site;
  }
  Stamp decode(uint64_t bits) const {
    return {bits >> groupShift_, (bits & ~(UINT64_MAX << groupShift_)) >> timeShift_,
            static_cast<uint32_t>(bits >> stampItemShift) & copyItem(),
            static_cast<uint32_t>(bits) & ((1U << stampSiteBits) - 1)};
  }

 private:
  static constexpr unsigned leastTimeBits = 3;

  unsigned timeShift_;
  unsigned groupShift_;
};

}  // namespace weft
