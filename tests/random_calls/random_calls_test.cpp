// Several threads make random calls, valid and not, on shared objects. A seed fixes each thread's calls, but not how
// the threads interleave. For more runs: --gtest_repeat=N --gtest_shuffle, which prints the seed of each.
#include <thread>

#include "tests/random_calls/caller.h"
#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

constexpr int threadCount = 4;
constexpr int callsPerThread = 1500;

void makeCalls(World& world, uint32_t seed) {
  Caller caller(world, seed);
  for (int call = 0; call < callsPerThread && !testing::Test::HasFailure(); ++call) caller.makeRandomCall();
  caller.finish();
}

class RandomCalls : public testing::TestWithParam<int> {};

TEST_P(RandomCalls, GiveTheSpecifiedCodesAndResultsAndLeaveNothingBehind) {
  const int shuffled = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  std::mt19937 seeds(shuffled * 100 + GetParam());
  std::atomic<int> callbacksDue = 1;
  {
    World world(callbacksDue);
    // Every other object holds the context, so that is destroyed only if none has leaked.
    const auto count = [](cl_context, void* due) { --*static_cast<std::atomic<int>*>(due); };
    check(clSetContextDestructorCallback(world.context, count, &callbacksDue));
    std::array<std::jthread, threadCount> threads;
    for (std::jthread& thread : threads) thread = std::jthread(makeCalls, std::ref(world), seeds());
  }
  waitUntil([&] { return callbacksDue <= 0; });
  EXPECT_EQ(callbacksDue, 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomCalls, testing::Range(0, 4));

}  // namespace
}  // namespace weft::test
