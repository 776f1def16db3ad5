// The driver on a machine that it takes for two sockets of 96 cores.
#include <future>
#include <thread>

#include "tests/support/child_process.h"
#include "tests/threads/threads_test.h"

namespace weft::test {
namespace {

using ManyCores = Process;

/// Each group waits for the one before it, as a scan in one pass does.
bool runsAChainOfGroups() {
  const Session session;
  constexpr size_t groups = 24;
  const auto sums = session.makeBuffer<int>(groups + 1);
  const Kernel kernel = session.buildKernel(R"(
    kernel void k(volatile global int* sums) {
      const int group = get_group_id(0);
      int before = 0;
      while (group != 0 && (before = atomic_or(&sums[group], 0)) == 0) {}
      barrier(CLK_GLOBAL_MEM_FENCE);
      if (get_local_id(0) == 0) atomic_xchg(&sums[group + 1], before + 2);
    })");
  session.run(kernel, {{groups * 64}, {64}}, sums);
  return session.read(sums).back() == 2 * groups;
}

/// The caller is on the last node, and so its share is not the first.
bool runsChainsFromTheLastCpu(int hostThreads) {
  setenv("WEFT_THREADS", std::to_string(cpusOf(0).size()).c_str(), 1);
  setenv("WEFT_NUMA_NODES", "2", 1);
  std::vector<std::future<bool>> results(hostThreads);
  for (std::future<bool>& result : results)
    result = std::async(std::launch::async, [last = *cpusOf(0).rbegin()] {
      cpu_set_t mask{};
      CPU_SET(last, &mask);
      return sched_setaffinity(0, sizeof mask, &mask) == 0 && runsAChainOfGroups();
    });
  return std::ranges::all_of(results, &std::future<bool>::get);
}

bool startsFewThreadsForLittleWork() {
  pretendTwoSockets();
  const Session session;
  const auto data = session.makeBuffer<char>(1 << 20);
  const size_t before = threadsNamed("weft-arena").size();
  const char seven = 7;
  check(clEnqueueFillBuffer(session.queue, data, &seven, 1, 0, data.count, 0, nullptr, nullptr));
  return session.read(data) == std::vector(data.count, seven) &&
         std::max(before, threadsNamed("weft-arena").size()) < 32;
}

bool countsUnevenWork() {
  pretendTwoSockets();
  const Session session;
  constexpr size_t items = 1 << 14;
  constexpr int bins = 64;
  constexpr int launches = 3;
  const auto counts = session.makeBuffer<int>(bins);
  const Kernel kernel = session.buildKernel(R"(
    kernel void k(global int* counts) {
      for (int step = 0; step < get_global_id(0) / 64; ++step) atomic_inc(&counts[(get_global_id(0) + step) % 64]);
    })");
  for (int launch = 0; launch < launches; ++launch) session.run(kernel, {{items}}, counts);
  constexpr int rows = items / bins;
  return session.read(counts) == std::vector(bins, launches * rows * (rows - 1) / 2);
}

/// The kernel is quick at first, and then has far more to do with the same range.
bool survivesAnOverrun() {
  pretendTwoSockets();
  const Session session;
  const auto data = session.makeBuffer<int>(1 << 14);
  const Kernel kernel = session.buildKernel(R"(
    kernel void k(volatile global int* a, int steps) { for (int step = 0; step < steps; ++step) a[get_global_id(0)] += 1; })");
  int total = 0;
  for (const int steps : {4, 4, 4, 4, 4000, 4, 4, 4000}) {
    session.run(kernel, {{data.count}}, data, steps);
    check(clFinish(session.queue));
    total += steps;
  }
  return session.read(data) == std::vector(data.count, total);
}

/// A launch whose groups linger until enough of them have run at the same time.
struct Meeting {
  /// Returns whether they did.
  bool gathers(int threads) const {
    const auto state = session.makeBuffer(std::vector{threads, 0, 0});
    session.run(kernel, {{size_t{2048} * 16}, {16}}, state);
    return session.read(state)[2] >= threads;
  }

  const Session session;
  const Kernel kernel = session.buildKernel(R"(
    kernel void k(volatile global int* state) {
      if (get_local_id(0) != 0 || state[2] >= state[0]) return;
      atomic_max(&state[2], atomic_inc(&state[1]) + 1);
      for (int step = 0; step < 1 << 24 && state[2] < state[0]; ++step) {}
      atomic_dec(&state[1]);
    })");
};

bool gathersThreadsAfterQuickLaunches() {
  setenv("WEFT_THREADS", "32", 1);
  const Meeting meeting;
  return std::ranges::all_of(std::array{0, 0, 24, 0, 24}, [&](int threads) { return meeting.gathers(threads); });
}

/// The launch starts while every crew has as many calls as it can take, and then ends those.
bool gathersThreadsThatWereBusy() {
  setenv("WEFT_THREADS", "16", 1);
  const Session session;
  const auto state = session.makeBuffer<int>(4);
  const Program program = session.build(R"(
    kernel void crowd(volatile global int* state) {
      if (get_group_id(0) + get_local_id(0) == 0) atomic_inc(&state[0]);
      while (state[1] == 0) {}
    }
    kernel void meet(volatile global int* state) {
      if (get_local_id(0) != 0) return;
      atomic_max(&state[3], atomic_inc(&state[2]) + 1);
      state[1] = 1;
      for (int step = 0; step < 1 << 24 && state[3] < 2; ++step) {}
      atomic_dec(&state[2]);
    })");
  const auto launch = [&](const char* name, size_t groups) {
    const Queue queue = session.makeQueue();
    const Kernel kernel = session.makeKernel(program, name);
    setArguments(kernel, state);
    const size_t local = 16, global = groups * local;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &local, 0, nullptr, nullptr));
    check(clFinish(queue));
  };
  std::array<std::jthread, 16> crowd;
  for (std::jthread& thread : crowd) thread = std::jthread(launch, "crowd", 16);
  waitUntil([&] { return session.read(state)[0] == crowd.size(); });
  launch("meet", 1024);
  return session.read(state)[3] >= 2;
}

bool gathersThreadsInAForkedChild() {
  setenv("WEFT_THREADS", "8", 1);
  const Meeting meeting;
  if (!meeting.gathers(8)) return false;
  inChild([&] { EXPECT_TRUE(meeting.gathers(8) && meeting.gathers(8)); });
  return !testing::Test::HasFailure();
}

/// Threads take locks inside TBB as they fall asleep, and so does a host thread at its first loop.
bool forksBesideBusyThreads() {
  setenv("WEFT_THREADS", "64", 1);
  const auto fill = [](const Session& session) {
    const auto data = session.makeBuffer<int>(1 << 20);
    const int one = 1;
    check(clEnqueueFillBuffer(session.queue, data, &one, sizeof one, 0, data.count * sizeof one, 0, nullptr, nullptr));
    check(clFinish(session.queue));
  };
  const Session mine, theirs;
  fill(mine);
  const std::jthread busy([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) std::thread([&] { fill(theirs); }).join();
  });
  for (int child = 0; child < 60; ++child) inChild([&] { fill(mine); });
  return !testing::Test::HasFailure();
}

bool keepsThreadsToTheirNodes() {
  const std::set<int> all = cpusOf(0);
  setenv("WEFT_THREADS", std::to_string(4 * all.size()).c_str(), 1);
  setenv("WEFT_NUMA_NODES", "2", 1);
  const auto middle = std::next(all.begin(), static_cast<int>(all.size() + 1) / 2);
  const std::set<std::set<int>> nodes{{all.begin(), middle}, {middle, all.end()}};
  if (!Meeting().gathers(4 * all.size())) return false;
  std::set<std::set<int>> seen;
  for (const pid_t thread : threadsNamed("weft-arena")) seen.insert(cpusOf(thread));
  return seen == nodes;
}

TEST_F(ManyCores, StartFewThreadsForLittleWork) { EXPECT_IN_NEW_PROCESS(startsFewThreadsForLittleWork()); }

TEST_F(ManyCores, CountUnevenWorkExactly) { EXPECT_IN_NEW_PROCESS(countsUnevenWork()); }

TEST_F(ManyCores, RunEachItemOnceWhenALaunchOverruns) { EXPECT_IN_NEW_PROCESS(survivesAnOverrun()); }

TEST_F(ManyCores, AllJoinALaunchThatOverruns) { EXPECT_IN_NEW_PROCESS(gathersThreadsAfterQuickLaunches()); }

TEST_F(ManyCores, JoinALaunchThatFoundThemBusy) { EXPECT_IN_NEW_PROCESS(gathersThreadsThatWereBusy()); }

TEST_F(ManyCores, AllWorkInAForkedChild) { EXPECT_IN_NEW_PROCESS(gathersThreadsInAForkedChild()); }

TEST_F(ManyCores, LeaveNoLockHeldInAForkedChild) { EXPECT_IN_NEW_PROCESS(forksBesideBusyThreads()); }

TEST_F(ManyCores, KeepThreadsToTheirNodes) {
  if (cpusOf(0).size() < 2) GTEST_SKIP() << "one CPU cannot be two nodes";
  EXPECT_IN_NEW_PROCESS(keepsThreadsToTheirNodes());
}

TEST_F(ManyCores, RunGroupsThatWaitForEarlierOnes) {
  EXPECT_IN_NEW_PROCESS(runsAChainOfGroups());
  EXPECT_IN_NEW_PROCESS(runsChainsFromTheLastCpu(1));
  EXPECT_IN_NEW_PROCESS(runsChainsFromTheLastCpu(20));
}

}  // namespace
}  // namespace weft::test
