// The objects that the threads of one run share.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <random>

#include "tests/support/session.h"

namespace weft::test {

/// A few objects of one kind. Any thread may replace one, and so release it while others use it.
template <class H, auto Retain>
class Pool {
 public:
  void fill(auto make) {
    for (H& slot : slots_) slot = make();
  }
  H pick(std::mt19937& random) {
    const std::lock_guard lock(mutex_);
    const auto handle = slots_[random() % slots_.size()].get();
    check(Retain(handle));
    return H(handle);
  }
  void put(std::mt19937& random, H object) {
    const std::lock_guard lock(mutex_);
    std::swap(slots_[random() % slots_.size()], object);
  }

 private:
  std::mutex mutex_;
  std::array<H, 3> slots_;
};

inline constexpr char mixSource[] = R"(
    kernel void mix_in(global uint* to, global const uint* from, uint salt) {
      size_t i = get_global_id(0);
      to[i] = to[i] * 3 + from[i] + salt;
    })";

struct World : Session {
  explicit World(std::atomic<int>& callbacksDue) : callbacksDue(callbacksDue) {
    queues.fill([&] { return makeQueue(); });
    programs.fill([&] { return build(mixSource); });
    events.fill([&] {
      Event marker;
      check(clEnqueueMarker(queue, marker.out()));
      return marker;
    });
  }

  Pool<Queue, clRetainCommandQueue> queues;
  Pool<Program, clRetainProgram> programs;
  Pool<Event, clRetainEvent> events;  ///< Of commands that are going to succeed.
  std::atomic<int>& callbacksDue;
};

}  // namespace weft::test
