// The driver on a machine that it takes for two sockets of 96 cores.
#include <sched.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <set>

#include "tests/runtime/process_test.h"

namespace weft::test {
namespace {

using ManyCores = Process;

void pretendTwoSockets() {
  setenv("WEFT_THREADS", "192", 1);
  setenv("WEFT_NUMA_NODES", "2", 1);
}

std::vector<pid_t> arenaThreads() {
  std::vector<pid_t> threads;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string name;
    std::ifstream(task.path() / "comm") >> name;
    if (name == "weft-arena") threads.push_back(std::stoi(task.path().filename()));
  }
  return threads;
}

std::set<int> cpusOf(pid_t thread) {
  cpu_set_t mask{};
  sched_getaffinity(thread, sizeof mask, &mask);
  std::set<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu)
    if (CPU_ISSET(cpu, &mask)) cpus.insert(cpu);
  return cpus;
}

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
  const size_t before = arenaThreads().size();
  const char seven = 7;
  check(clEnqueueFillBuffer(session.queue, data, &seven, 1, 0, data.count, 0, nullptr, nullptr));
  return session.read(data) == std::vector(data.count, seven) && std::max(before, arenaThreads().size()) < 32;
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

bool keepsThreadsToTheirNodes() {
  const std::set<int> all = cpusOf(0);
  setenv("WEFT_THREADS", std::to_string(4 * all.size()).c_str(), 1);
  setenv("WEFT_NUMA_NODES", "2", 1);
  const auto middle = std::next(all.begin(), static_cast<int>(all.size() + 1) / 2);
  const std::set<std::set<int>> nodes{{all.begin(), middle}, {middle, all.end()}};
  std::set<std::set<int>> seen;
  // Only a launch that lasts gets to call every crew.
  for (int attempt = 0; attempt < 100 && seen != nodes && computes(); ++attempt) {
    seen.clear();
    for (const pid_t thread : arenaThreads()) seen.insert(cpusOf(thread));
  }
  return seen == nodes;
}

TEST_F(ManyCores, StartFewThreadsForLittleWork) { EXPECT_IN_NEW_PROCESS(startsFewThreadsForLittleWork()); }

TEST_F(ManyCores, CountUnevenWorkExactly) { EXPECT_IN_NEW_PROCESS(countsUnevenWork()); }

TEST_F(ManyCores, RunEachItemOnceWhenALaunchOverruns) { EXPECT_IN_NEW_PROCESS(survivesAnOverrun()); }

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
