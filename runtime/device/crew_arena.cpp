#include "runtime/device/crew_arena.h"

#define TBB_PREVIEW_TASK_GROUP_EXTENSIONS 1  // For task_handle, until oneTBB 2021.6.
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <utility>

#include "runtime/base/cancellation.h"
#include "runtime/base/error.h"
#include "runtime/process/fork.h"
#include "runtime/process/threads.h"

#ifdef WEFT_DECLARES_ORDER
#include <sanitizer/tsan_interface.h>
#endif

namespace weft {
namespace {

/// Tells ThreadSanitizer of an order that TBB's library guarantees. In other builds it is nothing.
struct HandOver {
#ifdef WEFT_DECLARES_ORDER
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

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

struct CrewArena::State {
  explicit State(unsigned slots) : arena(static_cast<int>(slots), slots), memberInSlot(slots) { arena.initialize(); }

  /// A thread that waits for a group takes any task of the arena, and sleeps when there has been none for a while.
  void serve(unsigned member) try {
    arena.execute([&] {
      tbb::task_group group;
      const tbb::task_handle neverRun = group.defer([] {});
      thisMember() = member;
      group.wait();
    });
  } catch (...) {
    logError("joining the device's threads", currentError());
  }

  unsigned& thisMember() { return memberInSlot[tbb::this_task_arena::current_thread_index()]; }

  tbb::task_arena arena;
  std::vector<unsigned> memberInSlot;
};

CrewArena::CrewArena(unsigned size, std::vector<unsigned> cpus, unsigned mostCallers)
    : size_(size), mostCallers_(mostCallers), cpus_(std::move(cpus)) {}

CrewArena::~CrewArena() = default;

/// Loops are only slower with fewer threads, or with no arena at all.
void CrewArena::start() try {
  const DeferredCancellation deferred;
  std::unique_lock lock(perProcessCreation());
  // If TBB runs out of memory as it starts, it keeps a lock, and the next attempt would spin for ever.
  if (!std::exchange(tbbCanStart, false)) return;
  state_ = std::make_unique<State>(size_ + mostCallers_);
  tbbCanStart = true;
  lock.unlock();
  for (unsigned member = 0; member < size_; ++member)
    startThread("weft-arena", [this, member] { state_->serve(member); }, cpus_);
} catch (...) {
  logError("starting the device's threads", currentError());
}

void CrewArena::call(llvm::function_ref<void(unsigned)> job, llvm::function_ref<void()> meanwhile) noexcept {
  started_.call([this] { start(); });
  HandOver start, finish;
  bool hasRunOwn = false;
  const pthread_t caller = pthread_self();
  // The caller keeps the first task. It also gets those that no member has taken by the time it is done.
  using Tasks = tbb::blocked_range<unsigned>;
  const auto runTask = [&](const Tasks& task) {
    start.take();
    if (pthread_self() != caller) {
      job(state_->thisMember());
      finish.give();
    } else if (task.begin() == 0) {
      hasRunOwn = true;
      meanwhile();
    }
  };
  start.give();
  // TBB would start a worker of its own for a caller that finds no slot. The crew is busy then anyway.
  if (callers_.fetch_add(1) < mostCallers_ && state_) {
    try {
      state_->arena.execute([&] {
        // Isolation keeps this thread from taking up another command's work, which may never end, while it waits.
        tbb::this_task_arena::isolate([&] {
          tbb::task_group_context context(tbb::task_group_context::isolated);
          tbb::parallel_for(Tasks(0, size_ + 1), runTask, tbb::simple_partitioner(), context);
        });
      });
    } catch (...) {
      logError("calling the device's threads", currentError());
    }
  }
  callers_.fetch_sub(1);
  finish.take();
  if (!hasRunOwn) meanwhile();
}

}  // namespace weft
