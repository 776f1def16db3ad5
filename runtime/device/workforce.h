#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "runtime/device/crew_arena.h"
#include "runtime/device/crews.h"
#include "runtime/device/parallel_for.h"

namespace weft {

/// The threads that share a loop with the thread that runs it. If a device spans several NUMA nodes, each thread keeps
/// to one of them.
class Workforce {
 public:
  explicit Workforce(const Device& device);

  uint64_t parallelFor(uint64_t count, uint64_t grain, PieceBody body);

 private:
  struct Loop;

  uint64_t join(Loop& loop, unsigned seat, unsigned callsLeft) noexcept;
  void avoid(int busyCpu);

  std::vector<Crew> crews_;
  std::deque<CrewArena> arenas_;
  std::vector<unsigned> nodeOfCpu_;  ///< CPUs beyond its end count as the first node's.
  std::atomic<uint64_t> lastMove_ = 0;
};

}  // namespace weft
