#include "benchmarks/harness/peak_rss.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>

namespace bench {
namespace {

// A number from a process's status file; 0 if the process has ended.
long statusField(long process, const std::string& name) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  for (std::string word; status >> word;) {
    if (long value; word == name && status >> value) return value;
  }
  return 0;
}

using Children = std::multimap<long, long>;

Children childrenByParent() {
  Children children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    if (!std::isdigit(static_cast<unsigned char>(name[0]))) continue;
    const long process = std::stol(name);
    children.emplace(statusField(process, "PPid:"), process);
  }
  return children;
}

// RUSAGE_SELF would not do: its maximum survives exec, and so can be that of the parent.
long treePeakKibibytes(long process, const Children& children) {
  long total = statusField(process, "VmHWM:");
  for (auto [child, end] = children.equal_range(process); child != end; ++child) {
    total += treePeakKibibytes(child->second, children);
  }
  return total;
}

}  // namespace

void adoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

double peakRssBytes() {
  const long live = treePeakKibibytes(getpid(), childrenByParent());
  if (live == 0) throw std::runtime_error("cannot read the peak resident set size");
  rusage ended{};
  getrusage(RUSAGE_CHILDREN, &ended);
  return 1024.0 * std::max(live, ended.ru_maxrss);
}

}  // namespace bench
