#include "runtime/device/crew_calls.h"

#include <algorithm>
#include <span>

#include "runtime/base/cancellation.h"
#include "runtime/base/clock.h"
#include "runtime/base/error.h"
#include "runtime/process/processor.h"
#include "runtime/process/threads.h"

namespace weft {

uint64_t CrewCalls::Call::close(uint64_t spinNanoseconds) {
  int seen = state_.fetch_and(~open) & ~open;
  for (const uint64_t start = seen == taken ? 0 : now(); seen != taken; seen = state_.load())
    now() - start < spinNanoseconds ? relax() : state_.wait(seen);
  const uint64_t nanoseconds = nanoseconds_.load(std::memory_order_relaxed);
  state_.store(0, std::memory_order_release);
  return nanoseconds;
}

void CrewCalls::Call::answer(unsigned member) {
  int seen = state_.load();
  do {
    if (!(seen & open)) return;
  } while (!state_.compare_exchange_weak(seen, seen + 1));
  nanoseconds_.fetch_add(job_(firstSeat_ + member), std::memory_order_relaxed);
  if (--state_ == taken) state_.notify_one();
}

/// Loops are only slower with fewer threads, or with none at all.
void CrewCalls::startThreads() noexcept {
  const DeferredCancellation deferred;
  unsigned started = 0;
  try {
    tasks_ = CrewTasks::make(size_ + calls_.size(), [this](unsigned member) { serve(member); });
    for (; started < size_; ++started)
      runOnOwnThread("weft-arena", [self = shared_from_this(), started] { self->tasks_->serve(started); }, cpus_);
  } catch (...) {
    logError("starting the device's threads", currentError());
  }
  if (started == 0) tasks_.reset();
}

bool CrewCalls::hasThreads() noexcept {
  started_.call([this] { startThreads(); });
  return tasks_ != nullptr;
}

void CrewCalls::dismiss() noexcept {
  if (tasks_) tasks_->dismiss();
}

bool CrewCalls::isBusy() const {
  return std::ranges::any_of(std::span(calls_).first(callsEverUsed_.load(std::memory_order_relaxed)),
                             [](const Call& call) { return call.state_.load(std::memory_order_relaxed) != 0; });
}

CrewCalls::Call* CrewCalls::open(Job job, unsigned firstSeat) noexcept {
  for (unsigned index = 0; index < calls_.size(); ++index) {
    Call& call = calls_[index];
    if (int free = 0; !call.state_.compare_exchange_strong(free, Call::taken)) continue;
    for (unsigned used = callsEverUsed_; used <= index && !callsEverUsed_.compare_exchange_weak(used, index + 1);) {
    }
    call.job_ = job;
    call.firstSeat_ = firstSeat;
    call.nanoseconds_.store(0, std::memory_order_relaxed);
    call.state_ = Call::taken | Call::open;

    // A task that is still waiting will see this call too, so none pile up behind a long kernel.
    if (const unsigned waiting = waitingTasks_; waiting < size_) {
      const unsigned wanted = size_ - waiting;
      waitingTasks_ += wanted;
      if (const unsigned spawned = tasks_->spawn(wanted); spawned != wanted) waitingTasks_ -= wanted - spawned;
    }
    return &call;
  }
  return nullptr;
}

void CrewCalls::serve(unsigned member) {
  --waitingTasks_;
  for (Call& call : std::span(calls_).first(callsEverUsed_)) call.answer(member);
}

}  // namespace weft
