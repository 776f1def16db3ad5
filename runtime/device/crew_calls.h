// The loops that are asking one crew for help. A loop waits only for the threads that have come, and never for one that
// is asleep or busy with another command.
#pragma once

#include <array>
#include <atomic>
#include <span>

#include <llvm/ADT/STLFunctionalExtras.h>

#include "runtime/device/crew_arena.h"
#include "weft/hardware.h"

namespace weft {

class CrewCalls {
 public:
  /// Works in a seat of the loop, and returns the time that it took. It must not throw.
  using Job = llvm::function_ref<uint64_t(unsigned seat)>;

  class alignas(cacheLineBytes) Call {
   public:
    /// Turns further threads away and waits for those that came. Returns the sum of their times.
    uint64_t close();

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

  CrewCalls(unsigned size, std::vector<unsigned> cpus);

  bool hasThreads() { return arena_.start(); }
  bool isBusy() const;
  /// Returns null if the crew has no threads, or too many calls.
  Call* open(Job job, unsigned firstSeat) noexcept;

 private:
  void serve(unsigned member);

  std::array<Call, 16> calls_;
  std::atomic<unsigned> callsEverUsed_ = 0;
  unsigned size_;
  CrewArena arena_;
  /// Tasks that have yet to look at the calls.
  alignas(cacheLineBytes) std::atomic<unsigned> waitingTasks_ = 0;
};

}  // namespace weft
