// The share of the machine that this process has.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft {

struct Machine {
  std::vector<unsigned> cpus;  ///< Those that the process was given.
  unsigned usableCpus;         ///< Fewer than that under a CPU quota, or with little address space.
  uint64_t memoryBytes;
};

/// Read once, at the first use.
const Machine& machine();

/// The contents of a file under /proc or /sys without white space at either end. Empty if it cannot be read.
std::string systemFile(const std::string& path);

}  // namespace weft
