#include "runtime/memory/address_map.h"

#include <map>

#include "runtime/checks/watched_memory.h"
#include "runtime/memory/checked_use.h"
#include "runtime/process/fork.h"

namespace weft {
namespace {

ForkSafeMutex mapMutex;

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
  const std::lock_guard lock(mapMutex);
  const auto entry = allocations().lower_bound(address);
  if (entry == allocations().end() || address >= entry->second->data() + entry->second->size()) return nullptr;
  return entry->second;
}

}  // namespace weft
