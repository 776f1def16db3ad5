#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "runtime/base/once.h"

namespace weft {

/// The threads of one crew. They are ours and join a TBB arena whose slots are all reserved, since TBB's own workers
/// obey process-wide settings and do not come back after fork.
class CrewArena {
 public:
  /// A task passes `task` the number of its thread within the crew. With `cpus`, the threads run only on those.
  CrewArena(unsigned size, std::vector<unsigned> cpus, unsigned mostSpawners, std::function<void(unsigned)> task);
  ~CrewArena();

  /// Starts the threads at the first call. Returns false if not even one could be started.
  bool start() noexcept;
  /// Once started, adds tasks and wakes the crew. Returns how many there was memory for. At most `mostSpawners` threads
  /// may be in here at once, or TBB would start a worker of its own.
  unsigned spawn(unsigned tasks) noexcept;

 private:
  struct State;

  void startThreads();

  unsigned size_;
  unsigned mostSpawners_;
  std::vector<unsigned> cpus_;
  std::function<void(unsigned)> task_;
  Once started_;
  bool hasThreads_ = false;
  std::unique_ptr<State> state_;
};

}  // namespace weft
