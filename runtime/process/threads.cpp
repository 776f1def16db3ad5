#include "runtime/process/threads.h"

#include <link.h>
#include <pthread.h>

#include <condition_variable>
#include <csignal>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "runtime/base/cancellation.h"
#include "runtime/base/error.h"
#include "runtime/base/limits.h"
#include "runtime/process/affinity.h"
#include "runtime/process/faults.h"
#include "runtime/process/fork.h"
#include "runtime/process/guarded_pages.h"
#include "runtime/process/machine.h"
#include "runtime/process/race_detector.h"
#include "runtime/process/thread_pointer.h"

namespace weft {
namespace {

size_t threadLocalBytes() noexcept {
  size_t bytes = 0;
  const auto add = [](dl_phdr_info* file, size_t, void* total) {
    for (const auto& segment : std::span(file->dlpi_phdr, file->dlpi_phnum))
      if (segment.p_type == PT_TLS) *static_cast<size_t*>(total) += segment.p_memsz + segment.p_align;
    return 0;
  };
  dl_iterate_phdr(add, &bytes);
  return bytes;
}

/// Applications' callbacks and native kernels run on these stacks, so they have the usual size. The C library takes
/// the thread-local variables of the program and its libraries out of a stack that it is given.
const size_t stackBytes = 8 * limits::mib + threadLocalBytes();

class Thread {
 public:
  /// A thread only ever has jobs of one name, by which a trace knows it.
  static Thread& idleOrNew(const char* name);

  void give(std::function<void()> job, const CpuMask& cpus) noexcept {
    pthread_setaffinity_np(id_, cpus.bytes(), cpus.data());
    const std::lock_guard lock(mutex_);
    job_ = std::move(job);
    arrival_.notify_one();
  }

 private:
  struct Pool {
    std::mutex mutex;
    std::map<std::string_view, Thread*> newestIdle;
  };

  Thread(const char* name, Pool& pool) : name_(name), pool_(pool) {}

  void start();
  [[noreturn]] void serve();

  std::function<void()> awaitJob() {
    std::unique_lock lock(mutex_);
    if (!job_) pthread_setname_np(pthread_self(), "weft-idle");
    arrival_.wait(lock, [&] { return job_ != nullptr; });
    pthread_setname_np(pthread_self(), name_);
    return std::exchange(job_, nullptr);
  }

  const char* name_;
  Pool& pool_;
  Thread* olderIdle_ = nullptr;
  GuardedPages stack_{stackBytes};
  pthread_t id_{};
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::function<void()> job_;
};

const ThreadPointer<Thread> thisThread;

Thread& Thread::idleOrNew(const char* name) {
  static PerProcess<Pool> pools;
  Pool& pool = pools.get();
  std::unique_lock lock(pool.mutex);
  if (Thread*& idle = pool.newestIdle[name]) return *std::exchange(idle, idle->olderIdle_);
  lock.unlock();
  std::unique_ptr<Thread> thread(new Thread(name, pool));
  thread->start();
  return *thread.release();
}

void Thread::start() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack_.begin(), stack_.size());
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  const SignalMask inherited(SIG_SETMASK, allButFaults());
  const auto enter = [](void* self) -> void* { static_cast<Thread*>(self)->serve(); };
  const int error = pthread_create(&id_, &attributes, enter, this);
  pthread_attr_destroy(&attributes);
  require(error == 0, CL_OUT_OF_RESOURCES, "the system refuses to start a thread");
}

void Thread::serve() {
  const raceDetector::Crossing crossing(raceDetector::Side::Driver);
  thisThread.set(this);
  for (;;) {
    awaitJob()();
    const std::lock_guard lock(pool_.mutex);
    olderIdle_ = std::exchange(pool_.newestIdle[name_], this);
  }
}

}  // namespace

void runOnOwnThread(const char* name, std::function<void()> job, std::span<const unsigned> cpus) {
  // Without a mask of its own, a thread would inherit that of a starter that the application has pinned to one core.
  const CpuMask allowed(cpus.empty() ? machine().cpus : cpus);
  Thread::idleOrNew(name).give(std::move(job), allowed);
}

bool isDriversThread() { return thisThread.get() != nullptr; }

void awaitInBackground(llvm::function_ref<void()> job) {
  const DeferredCancellation deferred;
  std::mutex mutex;
  std::condition_variable ending;
  bool hasEnded = false;
  std::optional<Error> error;
  runInBackground([&] {
    try {
      job();
    } catch (...) {
      error = currentError();
    }
    const std::lock_guard lock(mutex);
    hasEnded = true;
    ending.notify_one();
  });
  std::unique_lock lock(mutex);
  ending.wait(lock, [&] { return hasEnded; });
  if (error) throw std::move(*error);
}

}  // namespace weft
