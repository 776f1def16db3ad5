#include "runtime/objects/held_objects.h"

#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "runtime/process/fork.h"

namespace weft::heldObjects {
namespace {

/// It counts for itself, so that listing never touches an object that another thread is destroying.
struct Record {
  Entry entry;
  uint64_t serial;
};

ForkSafeMutex recordsMutex;
uint64_t lastSerial = 0;

auto& records() {
  static auto& all = *new std::unordered_map<void*, Record>;
  return all;
}

}  // namespace

void noteRetain(void* handle, int32_t tag, uint32_t count) noexcept try {
  const std::lock_guard lock(recordsMutex);
  const auto [place, isNew] = records().try_emplace(handle, Record{{handle, tag, count, getpid()}, ++lastSerial});
  if (!isNew) ++place->second.entry.count;
} catch (const std::bad_alloc&) {
  return;  // The object exists by now, so the call that made it has to succeed.
}

void noteRelease(void* handle) noexcept try {
  const std::lock_guard lock(recordsMutex);
  const auto place = records().find(handle);
  if (place != records().end() && --place->second.entry.count == 0) records().erase(place);
} catch (const std::bad_alloc&) {
  return;  // Nothing was recorded yet.
}

std::vector<Entry> list() {
  std::vector<Record> sorted;
  {
    const std::lock_guard lock(recordsMutex);
    for (const auto& [handle, record] : records()) sorted.push_back(record);
  }
  std::ranges::sort(sorted, std::greater(), &Record::serial);
  std::vector<Entry> entries(sorted.size());
  std::ranges::transform(sorted, entries.begin(), &Record::entry);
  return entries;
}

}  // namespace weft::heldObjects
