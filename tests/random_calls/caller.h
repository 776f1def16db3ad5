// One thread's random calls, and what it expects of them.
#pragma once

#include "tests/random_calls/world.h"

namespace weft::test {

/// Its buffers are its own, and it keeps a model of each. It orders its commands by events, so any queue will do.
class Caller {
 public:
  Caller(World& world, uint32_t seed);

  void makeRandomCall();
  /// Compares every buffer with its model.
  void finish();

 private:
  struct Modelled {
    Memory buffer;
    std::vector<cl_uint> words;
  };
  struct Span {
    size_t first, count;
    size_t offset() const { return first * sizeof(cl_uint); }
    size_t bytes() const { return count * sizeof(cl_uint); }
  };

  // Valid calls.
  void replaceBuffer();
  void replaceQueue();
  void replaceProgram();
  void fill();
  void copy();
  void launch();
  void writeThroughMapping();
  void compareOne();
  void waitBehindGate();
  void addCallback();
  void waitForSomething();

  // Calls that must fail and change nothing.
  void launchFaultingKernel();
  void failUserEvent();
  void passBadRange();
  void passBadWaitList();
  void passWrongHandle();
  void misuseKernel();
  void askAnything();

  size_t below(size_t bound) { return random_() % bound; }
  Modelled& anyBuffer() { return buffers_[below(buffers_.size())]; }
  Span spanWithin(size_t words);
  Modelled makeModelled();
  Kernel makeMixKernel() { return World::makeKernel(world_.programs.pick(random_), "mix_in"); }
  /// Calls `function(queue, arguments..., wait list, event)`, after this thread's last command and another's.
  void enqueue(auto function, const auto&... arguments) {
    const Event another = world_.events.pick(random_);
    const cl_event waits[] = {last_, another};
    Event event;
    check(function(world_.queues.pick(random_), arguments..., 1 + below(2), waits, event.out()));
    last_ = std::move(event);
    check(clRetainEvent(last_));
    world_.events.put(random_, Event(last_.get()));
  }
  /// A thread that blocked with a gate shut might wait for a thread that waits for it.
  void openGates();
  void compare(const Modelled& modelled);

  World& world_;
  std::mt19937 random_;
  std::array<Modelled, 3> buffers_;
  Event last_;
  std::vector<Event> gates_;
};

}  // namespace weft::test
