#include "runtime/commands/callback_threads.h"

#include "runtime/base/cancellation.h"
#include "runtime/process/fork.h"
#include "runtime/process/threads.h"

namespace weft {
namespace {

/// For each callback that is under way, so that a lock that holds up thousands of them costs few threads.
constexpr std::chrono::milliseconds patience{2};

}  // namespace

CallbackThreads& CallbackThreads::instance() {
  static PerProcess<CallbackThreads> threads;
  return threads.get();
}

void CallbackThreads::ensureThread() {
  const std::lock_guard lock(mutex_);
  if (threads_ == 0) addThread();
}

void CallbackThreads::addThread() {
  runOnOwnThread("weft-callbacks", [this] { serve(); });
  ++threads_;
}

void CallbackThreads::post(EventCallbacks& callbacks) {
  const std::lock_guard lock(mutex_);
  due_.splice(due_.end(), callbacks);
  change_.notify_one();
}

void CallbackThreads::letCatchUp() {
  const DeferredCancellation deferred;
  std::unique_lock lock(mutex_);
  caughtUp_.wait_for(lock, patience, [&] { return due_.empty() && busyThreads_ == 0; });
}

void CallbackThreads::waitForTurn(std::unique_lock<std::mutex>& lock) {
  for (;;) {
    change_.wait(lock, [&] { return !due_.empty(); });
    const Clock::time_point turn = nextTurn_;
    if (Clock::now() >= turn) return;
    change_.wait_until(lock, turn);
  }
}

void CallbackThreads::serve() {
  for (std::unique_lock lock(mutex_);;) {
    waitForTurn(lock);
    EventCallbacks mine;
    mine.splice(mine.end(), due_, due_.begin());
    const Clock::time_point turnEnds = nextTurn_ = Clock::now() + ++busyThreads_ * patience;
    try {
      if (busyThreads_ == threads_) addThread();
    } catch (...) {
      logError("starting a thread for callbacks", currentError());
    }
    if (!due_.empty()) change_.notify_one();

    lock.unlock();
    callAll(mine);
    lock.lock();
    --busyThreads_;
    if (nextTurn_ == turnEnds) nextTurn_ = {};
    if (due_.empty()) caughtUp_.notify_all();
  }
}

}  // namespace weft
