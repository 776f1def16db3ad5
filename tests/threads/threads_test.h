// How the tests see the driver's threads.
#pragma once

#include <sched.h>

#include <filesystem>
#include <fstream>
#include <set>

#include "tests/runtime/process_test.h"

namespace weft::test {

inline void pretendTwoSockets() {
  setenv("WEFT_THREADS", "192", 1);
  setenv("WEFT_NUMA_NODES", "2", 1);
}

inline std::vector<pid_t> threadsNamed(std::string_view prefix) {
  std::vector<pid_t> threads;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string name;
    std::ifstream(task.path() / "comm") >> name;
    if (name.starts_with(prefix)) threads.push_back(std::stoi(task.path().filename()));
  }
  return threads;
}

inline std::set<int> cpusOf(pid_t thread) {
  cpu_set_t mask{};
  sched_getaffinity(thread, sizeof mask, &mask);
  std::set<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu)
    if (CPU_ISSET(cpu, &mask)) cpus.insert(cpu);
  return cpus;
}

}  // namespace weft::test
