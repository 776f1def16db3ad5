#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/base/once.h"
#include "runtime/device/parallel_for.h"

namespace weft {

/// The threads that share a loop with the thread that runs it: one for each of a device's cores but one. They are ours
/// and join a TBB arena whose slots are all reserved, since TBB's own workers obey process-wide settings and do not
/// come back after fork. The first loop starts them.
class Arena {
 public:
  explicit Arena(const Device& device);
  ~Arena();

  void parallelFor(uint64_t count, uint64_t grain, RangeBody body);

 private:
  struct State;

  void start();

  unsigned cores_;
  std::vector<unsigned> cpus_;
  Once started_;
  std::unique_ptr<State> state_;
};

}  // namespace weft
