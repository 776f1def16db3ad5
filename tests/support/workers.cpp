#include "tests/support/workers.h"

#include <sys/prctl.h>
#include <sys/resource.h>

#include <filesystem>
#include <fstream>

namespace weft::test {

void adoptWorkers() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

std::vector<pid_t> children() {
  std::vector<pid_t> found;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    std::ifstream list(thread.path() / "children");
    for (pid_t child = 0; list >> child;) found.push_back(child);
  }
  return found;
}

bool hasHadChildren() {
  if (!children().empty()) return true;
  rusage ended{};
  getrusage(RUSAGE_CHILDREN, &ended);
  return ended.ru_maxrss != 0;
}

}  // namespace weft::test
