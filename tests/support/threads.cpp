#include "tests/support/threads.h"

#include <sched.h>

#include <filesystem>
#include <fstream>

namespace weft::test {

std::vector<pid_t> threadsNamed(std::string_view prefix) {
  std::vector<pid_t> threads;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string name;
    std::ifstream(task.path() / "comm") >> name;
    if (name.starts_with(prefix)) threads.push_back(std::stoi(task.path().filename()));
  }
  return threads;
}

std::set<int> cpusOf(pid_t thread) {
  cpu_set_t mask[8]{};
  sched_getaffinity(thread, sizeof mask, mask);
  std::set<int> cpus;
  for (int cpu = 0; cpu < 8 * CPU_SETSIZE; ++cpu)
    if (CPU_ISSET_S(cpu, sizeof mask, mask)) cpus.insert(cpu);
  return cpus;
}

}  // namespace weft::test
