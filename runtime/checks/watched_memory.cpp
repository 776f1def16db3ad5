#include "runtime/checks/watched_memory.h"

#include <algorithm>
#include <map>

#include "runtime/base/limits.h"
#include "runtime/checks/finding.h"
#include "runtime/process/fork.h"

namespace weft {
namespace {

constexpr size_t mostPastUses = 64;
constexpr size_t mostRetired = 4096;
constexpr size_t mostRetiredBytes = 256 * limits::mib;

ForkSafeMutex listMutex;

struct List {
  /// In descending order, so that lower_bound finds the last that begins at or before an address.
  std::map<uintptr_t, std::shared_ptr<WatchedMemory>, std::greater<>> byAddress;
  std::deque<std::shared_ptr<WatchedMemory>> retired;
  size_t retiredBytes = 0;
};

List& allocations() {
  static auto& list = *new List;
  return list;
}

bool conflict(const MemoryUse& first, const MemoryUse& second) {
  if (!first.writes && !second.writes) return false;
  for (auto one = first.ranges.begin(), other = second.ranges.begin();
       one != first.ranges.end() && other != second.ranges.end();) {
    if (one->overlaps(*other)) return true;
    ++(one->end <= other->end ? one : other);
  }
  return false;
}

const char* verbOf(const MemoryUse& use) { return use.writes ? " writes" : " reads"; }

}  // namespace

WatchedMemory::WatchedMemory(const std::byte* data, size_t size, bool isWritten)
    : address_(reinterpret_cast<uintptr_t>(data)), size_(size), definedness_(size, isWritten) {}

void WatchedMemory::list() {
  const std::lock_guard lock(listMutex);
  allocations().byAddress.emplace(address_, shared_from_this());
}

std::shared_ptr<WatchedMemory> WatchedMemory::find(uintptr_t address) {
  const std::lock_guard lock(listMutex);
  const auto entry = allocations().byAddress.lower_bound(address);
  const bool isInside = entry != allocations().byAddress.end() && address - entry->first <= entry->second->size_;
  return isInside ? entry->second : nullptr;
}

void WatchedMemory::retire(std::shared_ptr<void> storage) {
  noteFreed();
  storage_ = std::move(storage);
  std::vector<std::shared_ptr<WatchedMemory>> dropped;  // They are destroyed after the lock.
  const std::lock_guard lock(listMutex);
  List& list = allocations();
  list.retired.push_back(shared_from_this());
  list.retiredBytes += size_;
  while (list.retired.size() > mostRetired || list.retiredBytes > mostRetiredBytes) {
    const WatchedMemory& oldest = *dropped.emplace_back(std::move(list.retired.front()));
    list.retired.pop_front();
    list.retiredBytes -= oldest.size_;
    list.byAddress.erase(oldest.address_);
  }
}

std::string WatchedMemory::name() const { return "an allocation of " + std::to_string(size_) + " bytes"; }

void WatchedMemory::reportUse(const MemoryUse& use, const std::string& problem, const std::string& kernel) const {
  const std::string action = use.what + verbOf(use);
  report({.message = action + " " + (use.argument.empty() ? name() : "`" + use.argument + "`") + problem,
          .kernel = kernel,
          .object = use.argument,
          .variety = action + problem});
}

void WatchedMemory::checkOrder(const MemoryUse& use) {
  for (const auto& [command, past] : uses_)
    if (conflict(use, past) && !use.command->follows(*command))
      reportUse(use, ", and " + past.what + verbOf(past) + " the same bytes, with no event or queue to order the two",
                use.kernel.empty() ? past.kernel : use.kernel);
  if (uses_.size() == mostPastUses) uses_.pop_front();
  uses_.push_back({use.command->shared_from_this(), use});
}

void WatchedMemory::noteUse(const MemoryUse& use) {
  if (!use.command || use.ranges.empty()) return;
  const std::lock_guard lock(mutex_);
  if (isFreed_ && use.kernel.empty()) reportUse(use, ", which has been freed", use.kernel);
  if (std::ranges::any_of(mappings_, [&](const MemoryUse& mapping) { return conflict(use, mapping); }))
    reportUse(use, " while it is mapped", use.kernel);
  checkOrder(use);
}

void WatchedMemory::noteMapping(const MemoryUse& use) {
  if (use.writes)
    for (const ByteRange& range : use.ranges) definedness_.write(range);
  if (!use.command || use.ranges.empty()) return;
  const std::lock_guard lock(mutex_);
  checkOrder(use);
  mappings_.push_back(use);
}

void WatchedMemory::noteUnmapping(CommandRecord* command, uint64_t offset) {
  const std::lock_guard lock(mutex_);
  const auto mapping =
      std::ranges::find(mappings_, offset, [](const MemoryUse& each) { return each.ranges.front().begin; });
  if (mapping == mappings_.end()) return;
  MemoryUse use = std::move(*mapping);
  mappings_.erase(mapping);
  use.command = command;
  use.what = "the end of a mapping";
  if (use.writes) checkOrder(use);
}

bool WatchedMemory::isMapped() const {
  const std::lock_guard lock(mutex_);
  return !mappings_.empty();
}

}  // namespace weft
