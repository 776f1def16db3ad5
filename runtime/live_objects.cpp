#include "runtime/live_objects.h"

#include <mutex>
#include <unordered_map>

#include "runtime/process/fork.h"

namespace weft {
namespace {

ForkSafeMutex tableMutex;

std::unordered_map<const void*, Counted*>& table() {
  static auto& objects = *new std::unordered_map<const void*, Counted*>;
  return objects;
}

}  // namespace

LiveEntry::LiveEntry(const void* handle, Counted& object) : handle_(handle) {
  const std::lock_guard lock(tableMutex);
  table().emplace(handle, &object);
}

LiveEntry::~LiveEntry() {
  const std::lock_guard lock(tableMutex);
  table().erase(handle_);
}

Ref<Counted> LiveEntry::find(const void* handle) {
  const std::lock_guard lock(tableMutex);
  const auto entry = table().find(handle);
  if (entry == table().end() || !entry->second->tryAddReference()) return nullptr;
  return Ref<Counted>::adopt(entry->second);
}

}  // namespace weft
