#include "runtime/objects/live_objects.h"

#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include <llvm/ADT/Hashing.h>

#include "runtime/process/fork.h"
#include "weft/hardware.h"

namespace weft {
namespace {

struct Listed {
  Counted* object;
  uint64_t serial;
};

/// Every launch looks up its arguments, so the table is in many pieces, each with a lock of its own.
struct alignas(cacheLineBytes) Shard {
  ForkSafeMutex mutex;
  std::map<const void*, Listed> objects;
};

/// Made first, since they are searched while other locks are held.
[[clang::no_destroy, gnu::init_priority(101)]] std::array<Shard, 128> shards;
std::atomic<uint64_t> objectsMade = 0;

Shard& shardOf(const void* handle) { return shards[llvm::hash_value(handle) % shards.size()]; }

}  // namespace

LiveEntry::LiveEntry(const void* handle, Counted& object) : handle_(handle) {
  Shard& shard = shardOf(handle);
  const std::lock_guard lock(shard.mutex);
  shard.objects.emplace(handle, Listed{&object, ++objectsMade});
}

LiveEntry::~LiveEntry() {
  Shard& shard = shardOf(handle_);
  const std::lock_guard lock(shard.mutex);
  shard.objects.erase(handle_);
}

uint64_t LiveEntry::newestSerial() { return objectsMade.load(std::memory_order_relaxed); }

Ref<Counted> LiveEntry::find(const void* handle, uint64_t newestSerial) {
  Shard& shard = shardOf(handle);
  const std::lock_guard lock(shard.mutex);
  const auto entry = shard.objects.find(handle);
  if (entry == shard.objects.end()) return nullptr;
  const auto [object, serial] = entry->second;
  return serial <= newestSerial && object->tryAddReference() ? Ref<Counted>::adopt(object) : nullptr;
}

}  // namespace weft
