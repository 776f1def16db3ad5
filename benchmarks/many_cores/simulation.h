// A machine with a core for each thread, on which the driver's own Lineup and LoopShares divide a launch.
#pragma once

#include <vector>

#include "benchmarks/many_cores/cases.h"

namespace bench {

/// The means for one launch.
struct Simulated {
  double microseconds = 0;
  double wakeUps = 0;
  double locks = 0;         ///< Of oneTBB's list of sleepers, and of the task pools that are stolen from.
  double sharedWrites = 0;  ///< Writes to a cache line that another core holds.
  double bytes = 0;         ///< Of shares and tasks.
};

/// Throws unless each launch ends, and runs each of its groups exactly once.
Simulated simulate(const std::vector<unsigned>& threadsOfNodes, const Case& what, bool afterPause);

}  // namespace bench
