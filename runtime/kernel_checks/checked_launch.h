// One run of checked code over a range.
#pragma once

#include <memory>

#include "runtime/code/kernel_call.h"
#include "runtime/kernel_checks/launch_objects.h"
#include "runtime/kernel_checks/synchronization.h"
#include "runtime/parameters/range.h"

namespace weft {

class CheckedThread;

class CheckedLaunch {
 public:
  /// The range has its local size.
  CheckedLaunch(const Execution& execution, const KernelManifest& kernel, const ArgumentSnapshot& arguments,
                const Range& range, const CheckTable& table);
  /// Reports the findings, also if the kernel has failed.
  ~CheckedLaunch();

  /// In place of KernelCall::run.
  void run(KernelCall call, uint64_t firstGroup, uint64_t endGroup);

  Size3 groupCounts() const;

  const KernelManifest& kernel;
  const Range range;
  const CheckTable& table;
  const Checks checks;
  const bool zeroesLocalMemory;
  const StampLayout layout;
  LaunchObjects objects;
  Releases releases;

 private:
  void reportAll();

  std::mutex mutex_;
  std::vector<std::unique_ptr<CheckedThread>> threads_;
  std::vector<CheckedThread*> idle_;
};

}  // namespace weft
