// For WEFT_CHECK=api: finds the objects that are used after their release, and those that are never released.

#include <unistd.h>

#include <array>
#include <map>
#include <mutex>
#include <unordered_map>

#include "runtime/base/settings.h"
#include "runtime/checks/finding.h"
#include "runtime/objects/handle.h"
#include "runtime/objects/ref.h"
#include "runtime/process/fork.h"

namespace weft {
namespace {

const char* kindOf(cl_int invalid) {
  static constexpr std::pair<cl_int, const char*> kinds[] = {{CL_INVALID_DEVICE, "device"},
                                                             {CL_INVALID_CONTEXT, "context"},
                                                             {CL_INVALID_COMMAND_QUEUE, "command queue"},
                                                             {CL_INVALID_MEM_OBJECT, "memory object"},
                                                             {CL_INVALID_PROGRAM, "program"},
                                                             {CL_INVALID_KERNEL, "kernel"},
                                                             {CL_INVALID_EVENT, "event"},
                                                             {CL_INVALID_SAMPLER, "sampler"}};
  const auto* found = std::ranges::find(kinds, invalid, &std::pair<cl_int, const char*>::first);
  return found == std::end(kinds) ? "object of an extension" : found->second;
}

struct Watched {
  const char* kind;
  pid_t process;
};

struct Handles {
  std::unordered_map<const Counted*, Watched> alive;
  /// The memory of the objects that were destroyed last. While it is kept, their handles stay invalid.
  std::array<void*, 1 << 16> destroyed{};
  size_t destroyedCount = 0;
};

ForkSafeMutex handlesMutex;
std::atomic<Handles*> handles = nullptr;

/// This runs after the application's own destructors and exit handlers.
[[gnu::destructor]] void reportLeaks() noexcept try {
  if (!handles) return;
  std::map<std::string, uint64_t> counts;
  {
    const std::lock_guard lock(handlesMutex);
    for (const auto& [object, watched] : handles.load()->alive)
      if (object->count() != 0 && watched.process == getpid()) ++counts[watched.kind];
  }
  for (const auto& [kind, count] : counts)
    report({.message = "this kind of object was never released: " + kind,
            .object = "unreleased",
            .variety = kind,
            .count = count});
} catch (...) {
  logError("a finding is lost", currentError());
}

}  // namespace

void Counted::watch(cl_int invalid) const noexcept try {
  if (!settings().checks.api) return;
  const std::lock_guard lock(handlesMutex);
  if (!handles) handles = new Handles;
  handles.load()->alive.insert({this, {kindOf(invalid), getpid()}});
} catch (const std::bad_alloc&) {
  return;  // The object is usable all the same.
}

Counted::~Counted() {
  if (!handles.load(std::memory_order_relaxed)) return;
  const std::lock_guard lock(handlesMutex);
  handles.load()->alive.erase(this);
}

void Counted::operator delete(void* memory) {
  if (handles.load(std::memory_order_relaxed)) {
    const std::lock_guard lock(handlesMutex);
    Handles& all = *handles;
    std::swap(memory, all.destroyed[all.destroyedCount++ % all.destroyed.size()]);
  }
  ::operator delete(memory);
}

void failOnReleased(cl_int code, cl_int invalid) {
  throw Error{code, std::string("the ") + kindOf(invalid) + " has been released", /*isMisuse=*/true};
}

}  // namespace weft
