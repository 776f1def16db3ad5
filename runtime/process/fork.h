// A forked child has none of the driver's threads. It abandons whatever depends on them, and makes that anew.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "runtime/base/cancellation.h"
#include "runtime/process/race_detector.h"

namespace weft {

/// Differs between a process and each of its ancestors.
uint32_t processGeneration();

/// Guards process-wide data that a child keeps: fork() waits until none of these is held. Only for objects of static
/// duration. While one is held, only those constructed before it may be taken.
///
/// It is not built on std::mutex, because an application's ThreadSanitizer aborts if one thread holds so many of those.
class ForkSafeMutex {
 public:
  ForkSafeMutex() noexcept;

  void lock() {
    if (State seen = vacant; !state_.compare_exchange_strong(seen, held, std::memory_order_acquire))
      while (state_.exchange(awaited, std::memory_order_acquire) != vacant) state_.wait(awaited);
    if (raceDetector::isBlindToTheDriver()) raceDetector::acquire(this);
  }
  void unlock() {
    if (raceDetector::isBlindToTheDriver()) raceDetector::release(this);
    if (state_.exchange(vacant) == awaited) state_.notify_one();
  }
  /// The one that was constructed before it.
  ForkSafeMutex* older() const { return older_; }

 private:
  using State = int;  // The type that the kernel can wait on.
  static constexpr State vacant = 0, held = 1, awaited = 2;

  std::atomic<State> state_ = vacant;
  ForkSafeMutex* older_;
};

/// Serializes the first uses of every PerProcess. A forked child gets a new one.
std::recursive_mutex& perProcessCreation();

/// An object that is made at its first use in each process, and never destroyed.
template <class T>
class PerProcess {
 public:
  /// `create` returns a pointer to the object.
  T& get(auto create) {
    const uint32_t generation = processGeneration();
    if (generation_.load(std::memory_order_acquire) != generation) {
      const DeferredCancellation deferred;
      const std::lock_guard lock(perProcessCreation());
      if (generation_.load(std::memory_order_relaxed) != generation) {
        object_ = create();
        generation_.store(generation, std::memory_order_release);
      }
    }
    return *object_;
  }
  T& get() {
    return get([] { return new T; });
  }
  /// Null if this process has not used it.
  T* find() const { return generation_.load(std::memory_order_acquire) == processGeneration() ? object_ : nullptr; }

 private:
  T* object_ = nullptr;
  std::atomic<uint32_t> generation_ = 0;
};

/// A share in an object that is made in each process. A forked child never gives up its parent's.
template <class T>
class PerProcessShare {
 public:
  ~PerProcessShare() { delete share_.find(); }

  /// `create` returns a shared pointer to the object.
  T& get(auto create) {
    return *share_.get([&] { return new std::shared_ptr<T>(create()); });
  }

 private:
  PerProcess<std::shared_ptr<T>> share_;
};

}  // namespace weft
