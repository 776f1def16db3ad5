#include "runtime/commands/semaphore.h"

#include <llvm/ADT/STLExtras.h>

#include "runtime/commands/queue.h"

namespace weft {

/// One command's places in the order of its semaphores' signals, or waits. It gives them back unless it was enqueued.
class Semaphore::Turns {
 public:
  explicit Turns(Side side) : side_(side) {}
  Turns(const Turns&) = delete;
  ~Turns() {
    for (Turn& turn : llvm::reverse(turns_)) {
      if (turn.ticket) turn.semaphore->shared_->retire(side_, *turn.ticket, enqueued_);
      if (turn.ticket || !turn.gate || (!enqueued_ && giveBack(turn))) continue;
      // A signal that never ran fails its wait.
      if (side_ == Side::Signal) turn.gate->settle(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    }
  }

  /// Returns the gate that a wait has to pass.
  Event* take(Semaphore& semaphore) {
    Turn& turn = turns_.emplace_back(Turn{semaphore});
    if (SharedPayload* shared = semaphore.shared_.get()) {
      turn.ticket = shared->draw(side_);
      if (side_ == Side::Wait) turn.gate = shared->gateFor(*turn.ticket);
      return turn.gate.get();
    }
    const std::lock_guard lock(semaphore.mutex_);
    Gates& unpaired = semaphore.unpaired_;
    if (unpaired.empty()) semaphore.sideAhead_ = side_;
    if (semaphore.sideAhead_ == side_) return (turn.gate = unpaired.emplace_back(Event::gate())).get();
    turn.paired.splice(turn.paired.end(), unpaired, unpaired.begin());
    return (turn.gate = turn.paired.front()).get();
  }
  void keep() { enqueued_ = true; }

  void run() const {
    for (const Turn& turn : turns_) {
      if (turn.ticket) {
        turn.semaphore->shared_->run(side_, *turn.ticket);
        continue;
      }
      turn.semaphore->level_ += side_ == Side::Signal ? 1 : -1;
      if (side_ == Side::Signal) turn.gate->settle(CL_COMPLETE);
    }
  }

 private:
  using Gates = std::list<Ref<Event>>;
  struct Turn {
    Ref<Semaphore> semaphore;
    Ref<Event> gate;
    Gates paired;                    ///< The gate, if the other side made it. Splicing it back allocates nothing.
    std::optional<uint32_t> ticket;  ///< For a shared payload, which keeps the order itself.
  };

  /// False if another thread's command has come in between.
  bool giveBack(Turn& turn) const {
    Semaphore& semaphore = *turn.semaphore;
    const std::lock_guard lock(semaphore.mutex_);
    Gates& unpaired = semaphore.unpaired_;
    if (turn.paired.empty())
      return unpaired.remove_if([&](const Ref<Event>& gate) { return gate.get() == turn.gate.get(); }) != 0;
    if (!unpaired.empty() && semaphore.sideAhead_ == side_) return false;
    semaphore.sideAhead_ = side_ == Side::Signal ? Side::Wait : Side::Signal;
    unpaired.splice(unpaired.begin(), turn.paired);
    return true;
  }

  const Side side_;
  std::vector<Turn> turns_;
  bool enqueued_ = false;
};

void Semaphore::submit(Side side, Queue& queue, std::span<const Ref<Semaphore>> semaphores, WaitList waits,
                       cl_event* event) {
  struct TakeTurns {
    std::shared_ptr<const Turns> turns;
    void run(Execution&) const { turns->run(); }
    bool isBrief() const { return true; }
  };
  const auto turns = std::make_shared<Turns>(side);
  std::vector<cl_event> awaited(waits.begin(), waits.end());
  for (const Ref<Semaphore>& semaphore : semaphores)
    if (Event* gate = turns->take(*semaphore); side == Side::Wait) awaited.push_back(gate);
  queue.submit(side == Side::Signal ? CL_COMMAND_SEMAPHORE_SIGNAL_KHR : CL_COMMAND_SEMAPHORE_WAIT_KHR, TakeTurns{turns},
               awaited, event);
  turns->keep();
}

}  // namespace weft
