// The times here are simulated, so they are the same on every machine.
#include "benchmarks/many_cores/simulation.h"

#include <gtest/gtest.h>

namespace bench {
namespace {

TEST(Simulation, RunsEveryGroupExactlyOnce) {
  for (const Case& what : cases) {
    EXPECT_NO_THROW(simulate({96, 96}, what, /*afterPause=*/false)) << what.microseconds;
    EXPECT_NO_THROW(simulate({5, 2, 6}, what, /*afterPause=*/true)) << what.microseconds;
  }
}

TEST(Simulation, LongLaunchesBackToBackUseFourFifthsOfTwoSockets) {
  for (const Case& what : {cases[0], cases[1]})
    EXPECT_GE(what.efficiency(192, simulate({96, 96}, what, /*afterPause=*/false).microseconds), 0.8);
}

TEST(Simulation, AShortLaunchCostsNoMoreOnTwoSocketsThanOnEightCores) {
  for (const Case& what : {cases[4], cases[5]})
    for (const bool afterPause : {false, true}) {
      const Simulated large = simulate({96, 96}, what, afterPause), small = simulate({8}, what, afterPause);
      EXPECT_LE(large.microseconds, small.microseconds) << what.isUneven << afterPause;
      EXPECT_EQ(large.wakeUps, 0) << what.isUneven << afterPause;
    }
}

}  // namespace
}  // namespace bench
