#include "runtime/trace/recorder.h"

#include <utility>

#include <llvm/ADT/ScopeExit.h>

#include "runtime/base/limits.h"
#include "runtime/base/output.h"
#include "runtime/base/settings.h"
#include "runtime/process/fork.h"
#include "runtime/process/race_detector.h"
#include "runtime/process/thread_pointer.h"
#include "runtime/process/threads.h"
#include "runtime/trace/trace_file.h"

namespace weft {
namespace {

constexpr size_t mostPendingBytes = 64 * limits::kib;

std::atomic<bool> hasRecorded = false;
std::atomic<bool> isExiting = false;

/// A forked child has its own, so the parent's events are not written twice.
struct Recorder {
  std::mutex recording;
  std::mutex writing;  ///< Apart from the other, so that threads go on recording while one writes.
  std::string pending;
};

/// Set while a thread holds the recorder's locks. A signal handler that calls exit would wait for those for ever.
const ThreadPointer<Recorder> entered;

void withRecorder(llvm::function_ref<void(Recorder&)> use) {
  static PerProcess<Recorder> instance;
  if (entered.get()) return;
  Recorder& recorder = instance.get();
  entered.set(&recorder);
  const llvm::scope_exit leave([] { entered.set(nullptr); });
  use(recorder);
}

void writePending(Recorder& recorder) {
  // The process could end in the middle of a write that no thread of the application waits for.
  if (isExiting && isDriversThread()) return;
  const DeferredCancellation deferred;
  const std::lock_guard turn(recorder.writing);
  std::unique_lock lock(recorder.recording);
  std::string events = std::exchange(recorder.pending, {});
  lock.unlock();
  if (events.empty() || !mayBeTracing) return;
  if (const auto problem = appendToTrace(settings().tracePath, std::move(events))) {
    mayBeTracing = false;
    warn("nothing more is written to WEFT_TRACE=" + llvm::Twine(settings().tracePath) + ": " + *problem);
  }
}

/// This follows the application's exit handlers, but another library's destructor may still call OpenCL.
[[gnu::destructor]] void flushAtExit() {
  const raceDetector::Crossing crossing(raceDetector::Side::Driver);
  isExiting = true;
  if (hasRecorded) flushTrace();
}

}  // namespace

bool settingsAskForTrace() noexcept try {
  if (!settings().tracePath.empty()) return true;
  mayBeTracing = false;
  return false;
} catch (const std::bad_alloc&) {
  return false;
}

void recordEvents(std::string_view events) {
  hasRecorded.store(true, std::memory_order_relaxed);
  withRecorder([&](Recorder& recorder) {
    std::unique_lock lock(recorder.recording);
    const bool isFull = recorder.pending.append(events).size() >= mostPendingBytes;
    lock.unlock();
    if (isFull || isExiting) writePending(recorder);
  });
}

void flushTrace() noexcept try { withRecorder(writePending); } catch (const std::bad_alloc&) {
  return;  // The events are lost, and the file stays whole.
}

}  // namespace weft
