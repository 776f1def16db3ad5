#include "runtime/code/fibers.h"

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/process/processor.h"
#include "runtime/process/thread_pointer.h"

namespace weft {
namespace {

const ThreadPointer<Fibers> current;

}  // namespace

Fibers::Fibers(const KernelCall& call, const Worker& worker)
    : call_(call), debug_(call.code.debugInfo()), outer_(current.get()) {
  const auto [x, y, z] = call.launch->localSize;
  fibers_.reserve(x * y * z);
  for (uint64_t id = 0; id < x * y * z; ++id)
    fibers_.push_back({{.localId = {id % x, id / x % y, id / x / y},
                        .linearId = id,
                        .launch = call.launch,
                        .worker = &worker,
                        .laneValues = laneValues_.data()}});
  running_ = fibers_.data();
  require(current.set(this), CL_OUT_OF_RESOURCES, "there is no room for a thread's data");
}

Fibers::~Fibers() { current.set(outer_); }

void Fibers::start(void* fibers) {
  auto& self = *static_cast<Fibers*>(fibers);
  self.call_.code.entry()(self.call_.arguments, self.call_.launch, self.running_->worker, 0, 0);
  self.suspend(State::Done, 0);
}

void Fibers::resume(Fiber& fiber) {
  if (isStopped_) return;
  running_ = &fiber;
  if (fiber.state != State::New) return switchStacks(&stackPointer_, fiber.stackPointer, nullptr, nullptr);
  const uint64_t index = debug_.lockStepSize == 0 ? 0 : fiber.linearId;
  switchStacks(&stackPointer_, fiber.worker->scratchEnd - index * debug_.fiberBytes, start, this);
}

void Fibers::suspend(State state, uint64_t place) {
  running_->state = state;
  running_->place = running_->firstPlace + place;
  switchStacks(&running_->stackPointer, stackPointer_, nullptr, nullptr);
}

/// Until each of its work-items is at a barrier or done.
void Fibers::runSubGroup(std::span<Fiber> lanes) {
  for (Fiber& lane : lanes)
    if (lane.state != State::Done) resume(lane);
  const auto turn = [](const Fiber& lane) { return lane.state == State::AtMeeting ? lane.place : UINT64_MAX; };
  while (!isStopped_) {
    const uint64_t earliest = turn(*std::ranges::min_element(lanes, {}, turn));
    if (earliest == UINT64_MAX) return;
    meetingLanes_ = 0;
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      laneValues_[lane] = lanes[lane].value;
      if (turn(lanes[lane]) == earliest) meetingLanes_ |= 1U << lane;
    }
    for (size_t lane = 0; lane < lanes.size(); ++lane)
      if (meetingLanes_ >> lane & 1) resume(lanes[lane]);
  }
}

KernelStatus Fibers::runGroup(const Size3& groupId) {
  const Launch& launch = *call_.launch;
  for (Fiber& fiber : fibers_) {
    fiber.state = State::New;
    for (unsigned d = 0; d < 3; ++d) {
      fiber.groupId[d] = groupId[d];
      fiber.globalId[d] = launch.globalOffset[d] + groupId[d] * launch.enqueuedLocalSize[d] + fiber.localId[d];
    }
  }
  const size_t width = std::clamp(debug_.lockStepSize, 1U, warpSize);
  for (;;) {
    for (size_t first = 0; first < fibers_.size(); first += width)
      runSubGroup(std::span(fibers_).subspan(first, std::min(width, fibers_.size() - first)));
    if (isStopped_) return KernelStatus::Stopped;
    const auto waiting = std::ranges::find(fibers_, State::AtBarrier, &Fiber::state);
    if (waiting == fibers_.end()) return KernelStatus::Success;
    running_ = &*waiting;
    const auto isElsewhere = [&](const Fiber& each) {
      return each.state == State::AtBarrier && each.place != waiting->place;
    };
    if (std::ranges::any_of(fibers_, isElsewhere)) return KernelStatus::DivergentBarrier;
  }
}

WorkItem* Fibers::workItem() { return current.get()->running_; }

void Fibers::barrier(uint64_t place) {
  Fibers& self = *current.get();
  self.running_->returnAddress = __builtin_return_address(0);
  self.suspend(State::AtBarrier, place);
}

uint32_t Fibers::meet(uint64_t place, uint64_t value) {
  Fibers& self = *current.get();
  self.running_->value = value;
  self.suspend(State::AtMeeting, place);
  return self.meetingLanes_;
}

void Fibers::stopIf(const std::atomic<bool>* flag) {
  if (!flag->load(std::memory_order_relaxed)) return;
  Fibers& self = *current.get();
  self.isStopped_ = true;
  self.suspend(State::Done, 0);
}

}  // namespace weft
