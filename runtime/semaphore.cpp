#include "runtime/semaphore.h"

#include "runtime/queue.h"

namespace weft {

struct Semaphore::Signal {
  std::vector<std::pair<Ref<Semaphore>, Ref<Event>>> gates;

  Signal() = default;
  Signal(Signal&&) = default;
  /// A signal that never runs fails its waits.
  ~Signal() {
    for (const auto& [semaphore, gate] : gates) gate->settle(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }

  void run(Execution&) const {
    for (const auto& [semaphore, gate] : gates) {
      ++semaphore->level_;
      gate->settle(CL_COMPLETE);
    }
  }
  bool isBrief() const { return true; }
};

struct Semaphore::Wait {
  std::vector<Ref<Semaphore>> semaphores;
  std::vector<Ref<Event>> gates;

  void run(Execution&) const {
    for (const Ref<Semaphore>& semaphore : semaphores) --semaphore->level_;
  }
  bool isBrief() const { return true; }
};

Ref<Event> Semaphore::nextGate(Side side) {
  const std::lock_guard lock(mutex_);
  if (unpaired_.empty()) sideAhead_ = side;
  if (side == sideAhead_) return unpaired_.emplace_back(Event::gate());
  Ref<Event> gate = std::move(unpaired_.front());
  unpaired_.pop_front();
  return gate;
}

void Semaphore::submitSignal(Queue& queue, std::span<const Ref<Semaphore>> semaphores, WaitList waits,
                             cl_event* event) {
  Signal signal;
  for (const Ref<Semaphore>& semaphore : semaphores)
    signal.gates.emplace_back(semaphore, semaphore->nextGate(Side::Signal));
  queue.submit(CL_COMMAND_SEMAPHORE_SIGNAL_KHR, std::move(signal), waits, event);
}

void Semaphore::submitWait(Queue& queue, std::span<const Ref<Semaphore>> semaphores, WaitList waits, cl_event* event) {
  Wait wait{{semaphores.begin(), semaphores.end()}};
  std::vector<cl_event> all(waits.begin(), waits.end());
  for (const Ref<Semaphore>& semaphore : semaphores)
    all.push_back(wait.gates.emplace_back(semaphore->nextGate(Side::Wait)).get());
  queue.submit(CL_COMMAND_SEMAPHORE_WAIT_KHR, std::move(wait), all, event);
}

}  // namespace weft
