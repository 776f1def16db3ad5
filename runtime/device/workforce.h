#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "runtime/device/crew_calls.h"
#include "runtime/device/crews.h"
#include "runtime/device/parallel_for.h"

namespace weft {

/// The threads that share a loop with the thread that runs it. If a device spans several NUMA nodes, each thread keeps
/// to one of them.
class Workforce {
 public:
  explicit Workforce(const Device& device);

  uint64_t parallelFor(const LoopSize& size, PieceBody body);
  /// Lets the threads go. No loop may come after this.
  void dismiss() noexcept;

 private:
  class Loop;

  bool isBusy(unsigned crew) const { return calls_[crew]->isBusy(); }
  unsigned nodeOfCaller(int cpu);
  void avoid(int busyCpu);

  unsigned threads_;
  std::vector<Crew> crews_;
  std::vector<std::shared_ptr<CrewCalls>> calls_;
  std::vector<unsigned> nodeOfCpu_;  ///< CPUs beyond its end count as the first node's.
  std::atomic<uint64_t> lastMove_ = 0;

  /// Loops that follow each other closely find the threads still awake, so together they pay for waking them.
  alignas(cacheLineBytes) std::atomic<uint64_t> streakNanoseconds_ = 0;
  std::atomic<uint64_t> lastEnd_ = 0;
};

}  // namespace weft
