#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <llvm/ADT/STLFunctionalExtras.h>

#include "runtime/base/once.h"
#include "weft/hardware.h"

namespace weft {

/// The threads of one crew. They are ours and join a TBB arena whose slots are all reserved, since TBB's own workers
/// obey process-wide settings and do not come back after fork. The first call starts them.
class alignas(cacheLineBytes) CrewArena {
 public:
  /// With `cpus`, the threads run only on those. Up to `mostCallers` loops can call the crew at once.
  CrewArena(unsigned size, std::vector<unsigned> cpus, unsigned mostCallers);
  ~CrewArena();

  bool isBusy() const { return callers_.load(std::memory_order_relaxed) != 0; }

  /// Offers `job` to each thread, which passes its number within the crew, and runs `meanwhile` on the calling thread.
  /// Then it withdraws the offer and waits for those who took it. Neither function may throw.
  void call(llvm::function_ref<void(unsigned member)> job, llvm::function_ref<void()> meanwhile) noexcept;

 private:
  struct State;

  void start();

  unsigned size_;
  unsigned mostCallers_;
  std::vector<unsigned> cpus_;
  std::atomic<unsigned> callers_ = 0;
  Once started_;
  std::unique_ptr<State> state_;
};

}  // namespace weft
