#include "runtime/device/arena.h"

#define TBB_PREVIEW_TASK_GROUP_EXTENSIONS 1  // For task_handle, until oneTBB 2021.6.
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <exception>
#include <utility>

#include <llvm/ADT/ScopeExit.h>

#include "runtime/base/cancellation.h"
#include "runtime/base/clock.h"
#include "runtime/device/device.h"
#include "runtime/process/affinity.h"
#include "runtime/process/threads.h"
#include "runtime/trace/shares.h"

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

/// The first error of a loop's pieces. No exception may pass through TBB, which the application can have told to
/// terminate on one, and which cannot take one at exit.
class FirstError {
 public:
  void runUnlessFailed(auto piece) noexcept try {
    if (!hasFailed_.load(std::memory_order_relaxed)) piece();
  } catch (...) {
    if (!hasFailed_.exchange(true)) error_ = std::current_exception();
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::atomic<bool> hasFailed_ = false;
  std::exception_ptr error_;
};

}  // namespace

struct Arena::State {
  /// Each core may run a loop of its own, beside the threads that only share.
  explicit State(unsigned cores) : arena(2 * cores - 1, 2 * cores - 1), freeSlots(cores) { arena.initialize(); }

  /// A thread that waits for a group takes any task of the arena, and sleeps when there has been none for a while.
  void share() try {
    arena.execute([] {
      tbb::task_group group;
      const tbb::task_handle neverRun = group.defer([] {});
      group.wait();
    });
  } catch (...) {
    logError("joining the device's threads", currentError());
  }

  /// Linux often wakes a thread on the CPU of the one that woke it, and takes milliseconds to part the two.
  void avoid(int busyCpu) {
    constexpr uint64_t nanosecondsBetweenMoves = 1'000'000;
    if (sched_getcpu() != busyCpu || now() - lastMove.load(std::memory_order_relaxed) < nanosecondsBetweenMoves) return;
    lastMove.store(now(), std::memory_order_relaxed);
    leaveThisCpu();
  }

  tbb::task_arena arena;
  std::atomic<uint64_t> lastMove = 0;
  std::atomic<int> freeSlots;
};

Arena::Arena(const Device& device) : cores_(device.computeUnits()), cpus_(device.ownCpus()) {}

Arena::~Arena() = default;

/// Loops are only slower with fewer threads, or with no arena at all.
void Arena::start() try {
  const DeferredCancellation deferred;
  const std::lock_guard lock(perProcessCreation());
  // If TBB runs out of memory as it starts, it keeps a lock, and the next attempt would spin for ever.
  if (!std::exchange(tbbCanStart, false)) return;
  state_ = std::make_unique<State>(cores_);
  tbbCanStart = true;
  for (unsigned core = 1; core < cores_; ++core) startThread("weft-arena", [this] { state_->share(); }, cpus_);
} catch (...) {
  logError("starting the device's threads", currentError());
}

void Arena::parallelFor(uint64_t count, uint64_t grain, RangeBody body) {
  started_.call([this] { start(); });
  if (!state_) return body(0, count);

  const bool hasSlot = state_->freeSlots.fetch_sub(1) > 0;
  const llvm::scope_exit leave([&] { state_->freeSlots.fetch_add(1); });
  // TBB would start a worker of its own for a caller that finds no slot. Every core is busy then anyway.
  if (!hasSlot) return body(0, count);

  using Range = tbb::blocked_range<uint64_t>;
  HandOver start, finish;
  FirstError error;
  const auto runPiece = [body, &start, &finish, &error, &state = *state_, caller = pthread_self(),
                         cpu = sched_getcpu()](const Range& range) {
    start.take();
    if (pthread_self() != caller) state.avoid(cpu);
    error.runUnlessFailed([&] { body(range.begin(), range.end()); });
    finish.give();
  };
  start.give();
  state_->arena.execute([&] {
    // Isolation keeps this thread from taking up another command's work, which may never end, while it waits.
    tbb::this_task_arena::isolate([&] {
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::parallel_for(Range(0, count, grain), runPiece, context);
    });
  });
  finish.take();
  error.rethrow();
}

void parallelFor(Device& device, std::string_view name, uint64_t count, uint64_t grain, RangeBody body) {
  if (count == 0) return;
  if (count <= grain || count == 1 || device.computeUnits() == 1) return body(0, count);
  grain = std::max<uint64_t>(grain, 1);
  if (!isTracing()) return device.arena().parallelFor(count, grain, body);
  TracedShares shares(name, count);
  device.arena().parallelFor(count, grain, [&](uint64_t begin, uint64_t end) {
    const TracePoint start = TracePoint::here();
    body(begin, end);
    shares.add(start, end - begin);
  });
}

}  // namespace weft
