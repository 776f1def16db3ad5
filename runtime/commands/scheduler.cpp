#include "runtime/commands/scheduler.h"

#include <bit>
#include <chrono>

#include "runtime/process/threads.h"

namespace weft {
namespace {

constexpr std::chrono::milliseconds watchPeriod{1};
/// How far a waiting thread looks down the list for a command of its own.
constexpr int searchDepth = 16;

}  // namespace

// With one runner more than there are cores, a command that takes long holds up no other even on a single core.
Scheduler::Scheduler(const Device& device) : ownCpus_(device.ownCpus()), runnerLimit_(device.computeUnits() + 1) {}

void Scheduler::ensureRunner() {
  if (runners_ != 0) return;
  const std::lock_guard lock(mutex_);
  if (runners_ == 0) startRunner();
}

void Scheduler::dismiss() noexcept {
  const std::lock_guard lock(mutex_);
  isDismissed_ = true;
  call_.notify_all();
}

void Scheduler::startRunner() {
  runOnOwnThread("weft-runner", [self = shared_from_this()] { self->serve(); }, ownCpus_);
  runnerIsComing_ = true;
  ++runners_;
}

void Scheduler::push(Node& node) {
  ReadyList& list = ready_[node.event.part()];
  if (list.nodes.empty()) list.hasAny = true;
  list.nodes.push_back(node);
  node.isReady = true;
  if (!hadCommandsLately_.load(std::memory_order_relaxed)) hadCommandsLately_.store(true, std::memory_order_relaxed);
}

Node* Scheduler::remove(Node& node) {
  ReadyList& list = ready_[node.event.part()];
  list.nodes.remove(node);
  if (list.nodes.empty()) list.hasAny.store(false, std::memory_order_relaxed);
  node.isReady = false;
  return &node;
}

Node* Scheduler::take(unsigned part) {
  return ready_[part].nodes.empty() ? nullptr : remove(ready_[part].nodes.front());
}

Node* Scheduler::takeAwaitedBy(Node& goal) {
  if (goal.isReady) return remove(goal);
  int looked = 0;
  for (Node& node : ready_[goal.event.part()].nodes) {
    if (goal.awaits(node)) return remove(node);
    if (++looked == searchDepth) break;
  }
  return nullptr;
}

Parts Scheduler::readyAmong(Parts parts) const {
  Parts ready = 0;
  for (; parts != 0; parts &= parts - 1)
    if (ready_[std::countr_zero(parts)].hasAny) ready |= parts & -parts;
  return ready;
}

void Scheduler::attendNow(Parts parts) {
  // A runner that finds more than one command calls the next.
  if (readyAmong(parts) == 0 || runnerIsComing_) return;
  const std::lock_guard lock(mutex_);
  if (runnerIsComing_) return;
  if (idleRunners_ > 0) {
    runnerIsComing_ = true;
    call_.notify_one();
  } else if (runners_ < runnerLimit_) {
    try {
      startRunner();
    } catch (...) {
      runnerLimit_ = runners_;  // Those that there are get to the command in the end.
    }
  }
}

void Scheduler::attendSoon(Parts parts) {
  if (!runnerIsOnWatch_) attendNow(parts);
}

void Scheduler::serve() {
  unsigned part = 0;
  for (std::unique_lock lock(mutex_);;) {
    runnerIsComing_ = false;
    lock.unlock();
    // The parts take turns, so that a busy queue starves no other.
    while (const Parts ready = readyAmong(allParts)) {
      part = (part + 1 + std::countr_zero(std::rotr(ready, static_cast<int>(part) + 1))) % graphParts;
      Graph::runOne(*this, part);
    }
    lock.lock();
    if (isDismissed_) return;
    if (readyAmong(allParts) != 0) continue;
    ++idleRunners_;
    if (!runnerIsOnWatch_ && hadCommandsLately_.exchange(false, std::memory_order_relaxed)) {
      runnerIsOnWatch_ = true;
      call_.wait_for(lock, watchPeriod);
      runnerIsOnWatch_ = false;
    } else {
      call_.wait(lock);
    }
    --idleRunners_;
  }
}

}  // namespace weft
