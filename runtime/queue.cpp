#include "runtime/queue.h"

#include <algorithm>
#include <tuple>

#include <llvm/ADT/ScopeExit.h>

#include "runtime/default_queues.h"
#include "runtime/graph/graph.h"
#include "runtime/limits.h"
#include "runtime/properties.h"
#include "runtime/scheduler/scheduler.h"

namespace weft {

Queue::Queue(Context& context, Device& device, cl_command_queue_properties flags,
             std::vector<cl_queue_properties> properties)
    : context_(context), device_(device), flags_(flags), properties_(std::move(properties)) {
  context.attach(*this);
}

Queue::~Queue() {
  context_->detach(*this);
  if (isOnDevice()) forgetDefaultQueue(*this);
}

size_t Queue::size() const { return propertyValue(properties_, CL_QUEUE_SIZE, limits::deviceQueuePreferredSize); }

void Queue::setFlags(cl_command_queue_properties flags) {
  if ((flags ^ this->flags()) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) finish();
  flags_ = flags;
}

bool Queue::followsAll(cl_command_type type, WaitList waits) const {
  return isInOrder() || (waits.empty() && (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER));
}

bool Queue::mayStartNow(cl_command_type type, WaitList waits) const {
  const auto& predecessor = followsAll(type, waits) ? newest_ : barrier_;
  return !predecessor.load(std::memory_order_acquire) &&
         std::ranges::all_of(waits, [](cl_event wait) { return static_cast<Event*>(wait)->status() == CL_COMPLETE; });
}

/// Makes an event for a command that has none only if the command fails.
void Queue::runInPlace(std::unique_lock<std::mutex> turn, cl_command_type type, const Command& command,
                       Ref<Event>& event) {
  Execution execution{*this, *device_};
  if (event) event->stamp(Event::Started);
  const std::optional<Error> error = attempt(command, execution);
  turn.unlock();
  if (error && !event) event = make<Event>(context_.get(), this, type);
  if (!event) return;
  event->stamp(Event::Ended);
  event->times_[Event::Completed] = event->times_[Event::Ended];
  event->status_.store(error ? event->blame(*error) : CL_COMPLETE, std::memory_order_release);
}

void Queue::submitCommand(cl_command_type type, Command& command, WaitList waits, cl_event* result, bool blocking) {
  Ref<Event> event;
  if (result) {
    event = make<Event>(context_.get(), this, type);
    event->retain();  // Before the command can fail, so that the failure counts as one that the application can see.
  }
  llvm::scope_exit withdraw([&] {
    if (result) std::ignore = event->release();
  });

  std::unique_lock turn(submitting_);
  context_->requireNotTerminated();
  if (mayStartNow(type, waits) && command.isBrief()) {
    runInPlace(std::move(turn), type, command, event);
  } else {
    if (!event) event = make<Event>(context_.get(), this, type);
    Graph::add(*event, command.moveToHeap(), waits);
    turn.unlock();
  }
  if (blocking) {
    if (event && event->wait() < 0) {
      unseenFailure_ = CL_SUCCESS;
      fail(event->status(), "the command failed, or one that it waited for");
    }
    throwUnseenFailure();
  }
  withdraw.release();
  if (result) *result = event.get();
}

void Queue::throwUnseenFailure() {
  if (unseenFailure_.load(std::memory_order_relaxed) == CL_SUCCESS) return;
  const cl_int failure = unseenFailure_.exchange(CL_SUCCESS);
  require(failure == CL_SUCCESS, failure, "an earlier command of the queue failed");
}

void Queue::flush() {
  if (!newest_.load(std::memory_order_relaxed)) return;
  Scheduler& scheduler = device_->scheduler();
  const Graph::Lock lock = Graph::lock();
  Graph::failInherited(this);
  scheduler.attendNow();
}

Ref<Event> Queue::markEnd() {
  const std::lock_guard turn(submitting_);
  if (!newest_.load(std::memory_order_acquire)) return nullptr;
  auto marker = make<Event>(context_.get(), this, CL_COMMAND_MARKER);
  Graph::add(*marker, nullptr, {});
  return marker;
}

void Queue::finish() {
  if (const Ref<Event> end = markEnd()) end->wait();
  context_->requireNotTerminated();
  throwUnseenFailure();
}

void Queue::abandon() {
  std::vector<Ref<Event>> gates;  // They may be destroyed, so they outlast the locks.
  const std::lock_guard turn(submitting_);
  Graph::abandon(*this, gates);
}

}  // namespace weft
