#include "runtime/device/crew_tasks.h"

#define TBB_PREVIEW_TASK_GROUP_EXTENSIONS 1  // For task_handle, until oneTBB 2021.6.
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sched.h>

#include <atomic>
#include <utility>
#include <vector>

#include "runtime/base/clock.h"
#include "runtime/base/error.h"
#include "runtime/device/parallel_for.h"
#include "runtime/process/fork.h"

namespace weft {
namespace {

/// TBB locks its list of arenas to make or end one, and a thread gets one of its own when it first enters TBB. A forked
/// child that found the list locked would hang in TBB's exit handler.
ForkSafeMutex arenaListMutex;

/// The threads are ours and all of the arena's slots are reserved, since TBB's own workers obey process-wide settings.
/// All tasks belong to one group that ends only with the crew. Whenever a group ends, TBB locks and searches its list
/// of the whole process's sleeping threads.
class ArenaTasks final : public CrewTasks {
 public:
  ArenaTasks(unsigned slots, Task task)
      : arena_(static_cast<int>(slots), slots), memberInSlot_(slots), task_(std::move(task)) {
    const std::lock_guard lock(arenaListMutex);
    arena_.execute([&] { neverRun_ = group_.defer([] {}); });
  }
  ~ArenaTasks() noexcept override {
    const std::lock_guard lock(arenaListMutex);
    arena_.terminate();
  }

  /// A thread that waits for the group takes its tasks, and sleeps when there has been none for a while.
  void serve(unsigned member) noexcept override {
    enter("joining the device's threads", [&] {
      thisMember() = member;
      group_.wait();
    });
  }

  unsigned spawn(unsigned tasks) noexcept override {
    unsigned spawned = 0;
    enter("calling the device's threads", [&] {
      for (; spawned < tasks; ++spawned) group_.run([this] { task_(thisMember()); });
      // A spawn can miss a thread that is just falling asleep, but not once an earlier task is sure to be visible.
      std::atomic_thread_fence(std::memory_order_seq_cst);
      group_.run([] {});
    });
    return spawned;
  }

  void dismiss() noexcept override {
    enter("dismissing the device's threads", [&] { neverRun_ = tbb::task_handle(); });
  }

 private:
  void enter(const char* purpose, auto body) noexcept {
    try {
      if (tbb::this_task_arena::current_thread_index() == tbb::task_arena::not_initialized) {
        const std::lock_guard lock(arenaListMutex);
        arena_.execute([] {});
      }
      arena_.execute(body);
    } catch (...) {
      logError(purpose, currentError());
    }
  }

  unsigned& thisMember() { return memberInSlot_[tbb::this_task_arena::current_thread_index()]; }

  tbb::task_arena arena_;
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group group_{context_};
  tbb::task_handle neverRun_;
  std::vector<unsigned> memberInSlot_;
  Task task_;
};

class CountedTasks final : public CrewTasks {
 public:
  explicit CountedTasks(Task task) : task_(std::move(task)) {}

  void serve(unsigned member) noexcept override {
    uint64_t idleSince = now();
    for (int seen = count_; seen != dismissed; seen = count_) {
      if (seen == 0 && now() - idleSince < awakeNanoseconds) {
        sched_yield();
      } else if (seen == 0) {
        count_.wait(0);
      } else if (count_.compare_exchange_weak(seen, seen - 1)) {
        task_(member);
        idleSince = now();
      }
    }
  }

  unsigned spawn(unsigned tasks) noexcept override {
    count_ += static_cast<int>(tasks);
    count_.notify_all();
    return tasks;
  }

  void dismiss() noexcept override {
    count_ = dismissed;
    count_.notify_all();
  }

 private:
  static constexpr int dismissed = -1;

  std::atomic<int> count_ = 0;
  Task task_;
};

constexpr uint32_t anyProcess = 0, noProcess = UINT32_MAX;
/// The generation of the one process that may use TBB. A forked child may not, because a thread of its parent's may
/// have held one of TBB's locks, as each does while it falls asleep. Guarded by perProcessCreation().
uint32_t tbbUser = anyProcess;

/// TBB cannot start once exit has destroyed its static objects. This one is made after those, and so destroyed before.
const struct ExitWatch {
  ~ExitWatch() {
    const std::lock_guard lock(perProcessCreation());
    tbbUser = noProcess;
  }
} exitWatch;

}  // namespace

std::unique_ptr<CrewTasks> CrewTasks::make(unsigned mostThreads, Task task) {
  const std::lock_guard lock(perProcessCreation());
  if (tbbUser != anyProcess && tbbUser != processGeneration()) return std::make_unique<CountedTasks>(std::move(task));
  // If TBB runs out of memory as it starts, it keeps a lock, and the next attempt would spin for ever.
  tbbUser = noProcess;
  auto tasks = std::make_unique<ArenaTasks>(mostThreads, std::move(task));
  tbbUser = processGeneration();
  return tasks;
}

}  // namespace weft
