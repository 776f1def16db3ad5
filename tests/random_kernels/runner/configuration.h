#pragma once

#include <span>

#include "tests/random_kernels/runner/device.h"
#include "tests/random_kernels/tree/random.h"

namespace weft::fuzz {

/// The driver's settings for a run. "default" leaves one unset. So do the widths "draft", which allows drafts, and
/// "specialized", with which a kernel's second launch runs code that knows the values of its arguments. A width may
/// also be a plan, with `+` for each comma.
struct Configuration {
  std::string cpu, width;
  std::string spirvLevel;  ///< If set, the driver gets SPIR-V that Clang 15 has made at this optimization level.
  bool isGpu = false;
  bool isChecked = false;
  auto operator<=>(const Configuration&) const = default;
};

/// "default", and each x86-64 level that this machine can run, or some of Arm's processors.
std::vector<std::string> runnableCpus();
/// All widths, and some plans, which then make up about a third.
std::vector<std::string> drawWidths(Random& random);

/// Runs the cases under a configuration, and returns for each what went wrong, or an empty string.
///
/// The driver reads its settings once, so they run in a new process; the calling one must never use OpenCL. That also
/// turns a crash, or a case that takes longer than `seconds`, into a verdict.
std::vector<std::string> runUnder(const Configuration& configuration, std::span<const Case* const> cases,
                                  unsigned seconds);

}  // namespace weft::fuzz
