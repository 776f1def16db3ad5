// Threads of the application that each drive a queue, and wait for each other's commands.
#include <atomic>
#include <mutex>
#include <random>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

using HostThreads = RuntimeTest;

// There are more queues than the graph has locks, and every command waits for the one enqueued last, on any queue.
TEST_F(HostThreads, KeepTheOrderOfAChainAcrossQueues) {
  constexpr int threadCount = 8, queuesEach = 5, steps = 300;
  std::mutex turn;
  Event last = userEvent();
  check(clSetUserEventStatus(last, CL_COMPLETE));
  int enqueued = 0;
  std::atomic<int> ran = 0, outOfOrder = 0;

  const auto drive = [&](int seed) {
    std::mt19937 random(seed);
    std::vector<Queue> queues(queuesEach);
    for (Queue& each : queues) each = makeQueue();
    for (int step = 0; step < steps; ++step) {
      const Queue& chosen = queues[random() % queuesEach];
      const Event gate = userEvent();
      {
        const std::lock_guard lock(turn);
        last = enqueueCall(chosen, [&, place = enqueued++] { outOfOrder += ran++ != place; }, {last, gate});
      }
      check(clSetUserEventStatus(gate, CL_COMPLETE));
      if (random() % 4 == 0) check(clFinish(chosen));
    }
    for (const Queue& each : queues) check(clFinish(each));
  };
  std::vector<std::thread> threads(threadCount);
  for (int seed = 0; seed < threadCount; ++seed) threads[seed] = std::thread(drive, seed);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(ran, threadCount * steps);
  EXPECT_EQ(outOfOrder, 0);
}

TEST_F(HostThreads, NeedNotWaitOrFlushForCommandsToRun) {
  constexpr int queueCount = 40;
  std::atomic<int> ran = 0;
  std::vector<Queue> queues(queueCount);
  for (Queue& each : queues) each = makeQueue();
  for (int round = 1; round <= 20; ++round) {
    for (const Queue& each : queues) enqueueCall(each, [&] { ++ran; });
    waitUntil([&] { return ran >= round * queueCount; });
    EXPECT_EQ(ran, round * queueCount);
  }
  for (const Queue& each : queues) check(clFinish(each));
}

}  // namespace
}  // namespace weft::test
