#include "runtime/objects/watched_handles.h"

#include <unistd.h>

#include <array>
#include <map>
#include <mutex>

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

/// The memory of the objects that were destroyed last. While it is kept, their handles stay invalid.
struct Quarantine {
  std::array<void*, 1 << 16> blocks{};
  size_t count = 0;
};

ForkSafeMutex quarantineMutex;
/// Null unless handles are watched.
std::atomic<Quarantine*> quarantine = nullptr;

/// This runs after the application's own destructors and exit handlers.
[[gnu::destructor]] void reportLeaks() noexcept try {
  if (!quarantine) return;
  std::map<std::string, uint64_t> counts;
  const pid_t process = getpid();
  for (const heldObjects::Entry& held : heldObjects::list())
    if (held.process == process) ++counts[kindOf(held.tag)];
  for (const auto& [kind, count] : counts)
    report(
        {.message = "an object was never released: " + kind, .object = "unreleased", .variety = kind, .count = count});
} catch (...) {
  logError("a finding is lost", currentError());
}

}  // namespace

void watchHandles() {
  quarantine = new Quarantine;
  heldObjects::areRecorded = true;
}

void Counted::operator delete(void* memory) {
  if (Quarantine* kept = quarantine.load(std::memory_order_acquire)) {
    const std::lock_guard lock(quarantineMutex);
    std::swap(memory, kept->blocks[kept->count++ % kept->blocks.size()]);
  }
  ::operator delete(memory);
}

void failOnReleased(cl_int code, cl_int invalid) {
  throw Error{code, std::string("the ") + kindOf(invalid) + " has been released", /*isMisuse=*/true};
}

}  // namespace weft
