#include "tests/support/workers.h"

#include <sys/prctl.h>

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

}  // namespace weft::test
