#include "runtime/commands/graph_lock.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "runtime/process/fork.h"
#include "weft/hardware.h"

namespace weft {
namespace {

struct alignas(cacheLineBytes) Part {
  ForkSafeMutex mutex;
  std::atomic<unsigned> queues = 0;
};

std::array<Part, graphParts> all;

unsigned queuesIn(const Part& part) { return part.queues.load(std::memory_order_relaxed); }

}  // namespace

GraphPlace::GraphPlace() {
  // Threads that make their queues at the same moment must not all take the same part.
  std::array<unsigned, graphParts> seen;
  do {
    std::ranges::transform(all, seen.begin(), queuesIn);
    part_ = std::ranges::min_element(seen) - seen.begin();
  } while (!all[part_].queues.compare_exchange_weak(seen[part_], seen[part_] + 1, std::memory_order_relaxed));
}

GraphPlace::~GraphPlace() { all[part_].queues.fetch_sub(1, std::memory_order_relaxed); }

/// From the last to the first, as fork() does.
void GraphLock::lock(Parts parts) {
  held_ = parts;
  for (; parts != 0; parts -= std::bit_floor(parts)) all[std::bit_width(parts) - 1].mutex.lock();
}

void GraphLock::unlock() {
  for (; held_ != 0; held_ &= held_ - 1) all[std::countr_zero(held_)].mutex.unlock();
}

}  // namespace weft
