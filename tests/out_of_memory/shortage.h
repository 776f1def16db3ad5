// This program's malloc, which the driver and every other library call, can be made to fail.
#pragma once

#include <cstdint>

namespace weft::test {

struct Shortage {
  enum class Victim { Caller, OtherThreads };

  Victim victim = Victim::Caller;
  bool lasts = false;     ///< Whether the allocations after the first that fails fail too.
  int64_t allowance = 0;  ///< How many of the victim's allocations still succeed.
  bool hasStruck = false;

  /// Allocations count, and may fail, only from `begin` to `end`.
  void begin() const;
  void end();
};

/// Of all threads.
int64_t liveBlocks();
uint64_t allocations();

}  // namespace weft::test
