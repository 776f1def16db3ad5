// Simulated time, in nanoseconds. Each simulated thread is a coroutine, so its model reads like the code it stands for.
#pragma once

#include <coroutine>
#include <exception>
#include <map>
#include <utility>

namespace bench {

/// A function that takes simulated time. It starts when it is awaited, or is put on the timeline.
class [[nodiscard]] Activity : public std::suspend_always {
 public:
  struct Promise {
    struct Return : std::suspend_always {
      auto await_suspend(std::coroutine_handle<Promise> self) noexcept { return self.promise().caller; }
    };
    Activity get_return_object() { return Activity(std::coroutine_handle<Promise>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    Return final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
  };
  using promise_type = Promise;

  Activity(Activity&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Activity() {
    if (handle_) handle_.destroy();
  }

  std::coroutine_handle<> handle() const { return handle_; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }

 private:
  explicit Activity(std::coroutine_handle<Promise> handle) : handle_(handle) {}

  std::coroutine_handle<Promise> handle_;
};

class Timeline {
 public:
  struct Delay : std::suspend_always {
    void await_suspend(std::coroutine_handle<> self) const { timeline.resumeIn(nanoseconds, self); }
    Timeline& timeline;
    double nanoseconds;
  };

  double now() const { return now_; }
  Delay pass(double nanoseconds) { return {{}, *this, nanoseconds}; }
  void resumeIn(double nanoseconds, std::coroutine_handle<> activity) { events_.emplace(now_ + nanoseconds, activity); }

  /// Returns false if the activity would never end.
  bool run(const Activity& activity) {
    resumeIn(0, activity.handle());
    while (!activity.handle().done() && !events_.empty()) {
      const auto event = events_.extract(events_.begin());
      now_ = event.key();
      event.mapped().resume();
    }
    return activity.handle().done();
  }

 private:
  double now_ = 0;
  std::multimap<double, std::coroutine_handle<>> events_;
};

}  // namespace bench
