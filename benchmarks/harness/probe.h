// Probes measure what happens only once in a process, such as loading the driver. Each run of a
// probe starts this program again, with `--probe`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/harness/scratch_home.h"

namespace bench {

class Probe {
 public:
  using Arguments = std::vector<std::string>;
  using Function = double (*)(const Arguments& arguments);

  /// Define probes at namespace scope, so that the new process knows them too.
  Probe(std::string_view name, Function function) noexcept;

  /// Returns what the function returns in a new process that keeps its caches in `home`. An
  /// exception in that process is thrown again in this one.
  double run(const ScratchHome& home, const Arguments& arguments = {}) const;

  /// The main function of the new process. Returns its exit status.
  static int main(const std::string& name, const Arguments& arguments);

 private:
  std::string name_;
};

}  // namespace bench
