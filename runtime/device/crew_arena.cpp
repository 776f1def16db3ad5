#include "runtime/device/crew_arena.h"

#define TBB_PREVIEW_TASK_GROUP_EXTENSIONS 1  // For task_handle, until oneTBB 2021.6.
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <utility>

#include "runtime/base/cancellation.h"
#include "runtime/base/error.h"
#include "runtime/process/fork.h"
#include "runtime/process/threads.h"

namespace weft {
namespace {

/// Guarded by perProcessCreation().
bool tbbCanStart = true;

/// TBB cannot start once exit has destroyed its static objects. This one is made after those, and so destroyed before.
const struct ExitWatch {
  ~ExitWatch() {
    const std::lock_guard lock(perProcessCreation());
    tbbCanStart = false;
  }
} exitWatch;

}  // namespace

/// All tasks belong to one group that never ends. Whenever a group ends, TBB locks and searches its list of the whole
/// process's sleeping threads.
struct CrewArena::State {
  explicit State(unsigned slots) : arena(static_cast<int>(slots), slots), memberInSlot(slots) {
    arena.execute([&] { neverRun = group.defer([] {}); });
  }

  /// A thread that waits for the group takes its tasks, and sleeps when there has been none for a while.
  void serve(unsigned member) try {
    arena.execute([&] {
      thisMember() = member;
      group.wait();
    });
  } catch (...) {
    logError("joining the device's threads", currentError());
  }

  unsigned& thisMember() { return memberInSlot[tbb::this_task_arena::current_thread_index()]; }

  tbb::task_arena arena;
  tbb::task_group_context context{tbb::task_group_context::isolated};
  tbb::task_group group{context};
  tbb::task_handle neverRun;
  std::vector<unsigned> memberInSlot;
};

CrewArena::CrewArena(unsigned size, std::vector<unsigned> cpus, unsigned mostSpawners,
                     std::function<void(unsigned)> task)
    : size_(size), mostSpawners_(mostSpawners), cpus_(std::move(cpus)), task_(std::move(task)) {}

CrewArena::~CrewArena() = default;

/// Loops are only slower with fewer threads, or with no arena at all.
void CrewArena::startThreads() try {
  const DeferredCancellation deferred;
  std::unique_lock lock(perProcessCreation());
  // If TBB runs out of memory as it starts, it keeps a lock, and the next attempt would spin for ever.
  if (!std::exchange(tbbCanStart, false)) return;
  state_ = std::make_unique<State>(size_ + mostSpawners_);
  tbbCanStart = true;
  lock.unlock();
  for (unsigned member = 0; member < size_; ++member) {
    startThread("weft-arena", [this, member] { state_->serve(member); }, cpus_);
    hasThreads_ = true;
  }
} catch (...) {
  logError("starting the device's threads", currentError());
}

bool CrewArena::start() noexcept {
  started_.call([this] { startThreads(); });
  return hasThreads_;
}

unsigned CrewArena::spawn(unsigned tasks) noexcept {
  unsigned spawned = 0;
  try {
    state_->arena.execute([&] {
      for (; spawned < tasks; ++spawned) state_->group.run([this] { task_(state_->thisMember()); });
      // A spawn can miss a thread that is just falling asleep, but not once an earlier task is sure to be visible.
      std::atomic_thread_fence(std::memory_order_seq_cst);
      state_->group.run([] {});
    });
  } catch (...) {
    logError("calling the device's threads", currentError());
  }
  return spawned;
}

}  // namespace weft
