#include "runtime/memory/address_map.h"

#include <sched.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "runtime/checks/watched_memory.h"
#include "runtime/memory/checked_use.h"
#include "runtime/process/fork.h"
#include "weft/hardware.h"

namespace weft {
namespace {

/// The map is read far more often than it is changed. So a reader takes only its CPU's lock, and a writer takes all.
class MapMutex {
 public:
  ForkSafeMutex& forReading() { return locks_[sched_getcpu() % locks_.size()]; }
  void lock() { std::for_each(locks_.rbegin(), locks_.rend(), std::mem_fn(&Lock::lock)); }
  void unlock() { std::ranges::for_each(locks_, &Lock::unlock); }

 private:
  struct alignas(cacheLineBytes) Lock : ForkSafeMutex {};
  std::array<Lock, 16> locks_;
} mapMutex;

/// In descending order, so that lower_bound finds the last allocation that begins at or before an address.
auto& allocations() {
  static auto& map = *new std::map<const void*, Ref<Memory>, std::greater<>>;
  return map;
}

}  // namespace

void registerAllocation(Memory& allocation) {
  assumeWritten(allocation);  // The application may write it at any time.
  const std::lock_guard lock(mapMutex);
  allocations().emplace(allocation.data(), allocation);
}

Ref<Memory> unregisterAllocation(const Context& context, const void* address) {
  const std::lock_guard lock(mapMutex);
  const auto entry = allocations().find(address);
  if (entry == allocations().end() || &entry->second->context() != &context) return nullptr;
  if (WatchedMemory* watched = entry->second->watched()) watched->noteFreed();
  return std::move(allocations().extract(entry).mapped());
}

Ref<Memory> findAllocation(const void* address) {
  const std::lock_guard lock(mapMutex.forReading());
  const auto entry = allocations().lower_bound(address);
  if (entry == allocations().end() || address >= entry->second->data() + entry->second->size()) return nullptr;
  return entry->second;
}

}  // namespace weft
