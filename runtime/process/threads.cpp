#include "runtime/process/threads.h"

#include <pthread.h>

#include <condition_variable>
#include <csignal>
#include <deque>
#include <memory>

#include "runtime/error.h"
#include "runtime/limits.h"
#include "runtime/process/faults.h"
#include "runtime/process/fork.h"
#include "runtime/process/guarded_pages.h"
#include "runtime/process/machine.h"

namespace weft {
namespace {

/// Applications' callbacks and native kernels run on these stacks, so they have the usual size.
constexpr size_t stackBytes = 8 * limits::mib;

struct Thread {
  const char* name;
  std::function<void()> body;
  /// A forked child must not reuse a stack, as the C library would: a thread's id is an address in it, and TBB would
  /// take the new thread for the old one.
  GuardedPages stack{stackBytes};
};

void* enter(void* argument) {
  const auto& thread = *static_cast<Thread*>(argument);
  pthread_setname_np(pthread_self(), thread.name);
  thread.body();
  return nullptr;
}

class Background {
 public:
  void run(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    if (idle_ == jobs_.size()) {
      startThread("weft-background", [this] { serve(); });
      ++idle_;
    }
    jobs_.push_back(std::move(job));
    arrival_.notify_one();
  }

 private:
  void serve() {
    for (;;) {
      take()();
      const std::lock_guard lock(mutex_);
      ++idle_;
    }
  }

  std::function<void()> take() {
    std::unique_lock lock(mutex_);
    arrival_.wait(lock, [&] { return !jobs_.empty(); });
    auto job = std::move(jobs_.front());
    jobs_.pop_front();
    --idle_;
    return job;
  }

  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<std::function<void()>> jobs_;
  size_t idle_ = 0;  ///< Never less than the number of waiting jobs.
};

}  // namespace

void startThread(const char* name, std::function<void()> body, std::span<const unsigned> cpus) {
  auto thread = std::make_unique<Thread>(Thread{name, std::move(body)});
  sigset_t blocked, original;
  sigfillset(&blocked);
  for (const int signal : faultSignals) sigdelset(&blocked, signal);
  // Without a mask of its own, a thread would inherit that of a starter that the application has pinned to one core.
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  for (const unsigned cpu : cpus.empty() ? machine().cpus : cpus) CPU_SET(cpu, &allowed);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, thread->stack.begin(), thread->stack.size());
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t id;
  pthread_sigmask(SIG_SETMASK, &blocked, &original);  // The thread inherits it.
  const int error = pthread_create(&id, &attributes, enter, thread.get());
  pthread_sigmask(SIG_SETMASK, &original, nullptr);
  pthread_attr_destroy(&attributes);
  require(error == 0, CL_OUT_OF_RESOURCES, "the system refuses to start a thread");
  [[maybe_unused]] const Thread* ownedByItself = thread.release();
  pthread_setaffinity_np(id, sizeof allowed, &allowed);
}

void runInBackground(std::function<void()> job) {
  static PerProcess<Background> background;
  background.get().run(std::move(job));
}

}  // namespace weft
