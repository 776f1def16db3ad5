// The loops that are asking one crew for help. A loop waits only for the threads that have come, and never for one that
// is asleep or busy with another command.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include <llvm/ADT/STLFunctionalExtras.h>

#include "runtime/base/once.h"
#include "runtime/device/crew_tasks.h"
#include "weft/hardware.h"

namespace weft {

class CrewCalls : public std::enable_shared_from_this<CrewCalls> {
 public:
  /// Works in a seat of the loop, and returns the time that it took. It must not throw.
  using Job = llvm::function_ref<uint64_t(unsigned seat)>;

  class alignas(cacheLineBytes) Call {
   public:
    /// Turns further threads away and waits for those that came, at first without sleeping. Returns the sum of their
    /// times.
    uint64_t close(uint64_t spinNanoseconds);

   private:
    friend class CrewCalls;
    void answer(unsigned member);

    /// Below these flags, the state counts the threads at work.
    static constexpr int taken = 1 << 30, open = 1 << 29;
    std::atomic<int> state_ = 0;
    unsigned firstSeat_ = 0;
    Job job_;
    std::atomic<uint64_t> nanoseconds_ = 0;
  };

  /// With `cpus`, the threads run only on those.
  CrewCalls(unsigned size, std::vector<unsigned> cpus) : size_(size), cpus_(std::move(cpus)) {}

  /// Starts the threads at the first call. Returns false if not even one could be started.
  bool hasThreads() noexcept;
  bool isBusy() const;
  /// For a crew that has threads. Returns null if it has too many calls.
  Call* open(Job job, unsigned firstSeat) noexcept;
  /// Lets the threads go. No call may come after this.
  void dismiss() noexcept;

 private:
  void startThreads() noexcept;
  void serve(unsigned member);

  std::array<Call, 16> calls_;
  std::atomic<unsigned> callsEverUsed_ = 0;
  unsigned size_;
  std::vector<unsigned> cpus_;
  Once started_;
  std::unique_ptr<CrewTasks> tasks_;  ///< Null without threads.
  /// Tasks that have yet to look at the calls.
  alignas(cacheLineBytes) std::atomic<unsigned> waitingTasks_ = 0;
};

}  // namespace weft
