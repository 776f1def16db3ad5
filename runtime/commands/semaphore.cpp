#include "runtime/commands/semaphore.h"

#include <list>

#include <llvm/ADT/STLExtras.h>

#include "runtime/commands/queue.h"
#include "runtime/process/sync_file.h"

namespace weft {

/// The state of a semaphore that no other shares.
struct Semaphore::Payload {
  std::atomic<int> level = 0;  ///< The signals that have run, less the waits.
  std::mutex mutex;
  std::list<Ref<Event>> unpaired;
  Side sideAhead = Side::Signal;  ///< Whose those gates are.
};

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
    Turn& turn = turns_.emplace_back(Turn{semaphore, semaphore.payload()});
    if (SharedPayload* shared = semaphore.shared_.get()) {
      turn.ticket = shared->draw(side_);
      if (side_ == Side::Wait) turn.gate = shared->gateFor(*turn.ticket);
      return turn.gate.get();
    }
    Payload& payload = *turn.payload;
    const std::lock_guard lock(payload.mutex);
    Gates& unpaired = payload.unpaired;
    if (unpaired.empty()) payload.sideAhead = side_;
    if (payload.sideAhead == side_) return (turn.gate = unpaired.emplace_back(Event::gate())).get();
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
      turn.payload->level += side_ == Side::Signal ? 1 : -1;
      if (side_ == Side::Signal) turn.gate->settle(CL_COMPLETE);
    }
  }

 private:
  using Gates = std::list<Ref<Event>>;
  struct Turn {
    Ref<Semaphore> semaphore;
    std::shared_ptr<Payload> payload;
    Ref<Event> gate;
    Gates paired;                    ///< The gate, if the other side made it. Splicing it back allocates nothing.
    std::optional<uint32_t> ticket;  ///< For a shared payload, which keeps the order itself.
  };

  /// False if another thread's command has come in between.
  bool giveBack(Turn& turn) const {
    Payload& payload = *turn.payload;
    const std::lock_guard lock(payload.mutex);
    Gates& unpaired = payload.unpaired;
    if (turn.paired.empty())
      return unpaired.remove_if([&](const Ref<Event>& gate) { return gate.get() == turn.gate.get(); }) != 0;
    if (!unpaired.empty() && payload.sideAhead == side_) return false;
    payload.sideAhead = side_ == Side::Signal ? Side::Wait : Side::Signal;
    unpaired.splice(unpaired.begin(), turn.paired);
    return true;
  }

  const Side side_;
  std::vector<Turn> turns_;
  bool enqueued_ = false;
};

Semaphore::Semaphore(Context& context, Device& device, std::vector<cl_semaphore_properties_khr> properties,
                     std::shared_ptr<SharedPayload> shared, SyncFiles syncFiles)
    : context_(context),
      device_(device),
      properties_(std::move(properties)),
      shared_(std::move(shared)),
      syncFiles_(syncFiles),
      payload_(std::make_shared<Payload>()) {}

std::shared_ptr<Semaphore::Payload> Semaphore::payload() const {
  const std::lock_guard lock(mutex_);
  return payload_;
}

bool Semaphore::isSignalled() const { return (shared_ ? shared_->level() : payload()->level) > 0; }

void Semaphore::importSyncFile(int descriptor, cl_int refusal) {
  auto fresh = std::make_shared<Payload>();
  const Ref<Event> gate = fresh->unpaired.emplace_back(Event::gate());
  followSyncFile(descriptor, refusal, [fresh, gate](bool succeeded) {
    fresh->level += succeeded;
    gate->settle(succeeded ? CL_COMPLETE : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  });
  const std::lock_guard lock(mutex_);
  payload_.swap(fresh);
}

void Semaphore::takeSignal() {
  const std::shared_ptr<Payload> own = payload();
  std::unique_lock lock(own->mutex);
  require(own->sideAhead == Side::Signal && !own->unpaired.empty(), CL_INVALID_OPERATION, "no signal is enqueued");
  const Ref<Event> gate = std::move(own->unpaired.front());
  own->unpaired.pop_front();
  lock.unlock();
  require(gate->wait() == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "the signal's command failed");
  --own->level;
}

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
