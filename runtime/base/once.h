#pragma once

#include <atomic>
#include <mutex>

namespace weft {

/// Runs a function until one call of it has returned. std::call_once passes the function through a thread_local, whose
/// first use in a loaded library allocates, and ends the process if that fails.
class Once {
 public:
  void call(auto function) {
    if (isDone_.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(mutex_);
    if (!isDone_.load(std::memory_order_relaxed)) function();
    isDone_.store(true, std::memory_order_release);
  }

 private:
  std::atomic<bool> isDone_ = false;
  std::mutex mutex_;
};

}  // namespace weft
