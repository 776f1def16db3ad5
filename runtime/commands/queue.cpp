#include "runtime/commands/queue.h"

#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/commands/callback_threads.h"
#include "runtime/commands/command_trace.h"
#include "runtime/commands/default_queues.h"
#include "runtime/commands/graph.h"
#include "runtime/commands/scheduler.h"
#include "runtime/device/shared_threads.h"
#include "runtime/objects/properties.h"
#include "weft/cl_vendor_extensions.h"

namespace weft {
namespace {

constexpr char waitListFailed[] = "a command failed that this one waited for";

/// Runs a command outside the graph, and waits wherever the graph would have put it aside.
struct RunToEnd {
  const Command& command;
  bool mayStart;

  void run(Execution& execution) const {
    require(mayStart, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, waitListFailed);
    for (command.run(execution); execution.retryAfter; command.run(execution))
      std::exchange(execution.retryAfter, nullptr)->wait();
    require(!execution.finishAfter || execution.finishAfter->wait() == CL_COMPLETE,
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, waitListFailed);
  }
};

}  // namespace

Queue::Queue(Context& context, Device& device, cl_command_queue_properties flags,
             std::vector<cl_queue_properties> properties)
    : context_(context), device_(device), flags_(flags), properties_(std::move(properties)) {
  if (runsOnCaller()) limitComputeUnits(1);
  context.attach(*this);
}

Queue::~Queue() {
  context_->detach(*this);
  if (isOnDevice()) forgetDefaultQueue(*this);
}

void Queue::limitComputeUnits(uint64_t units) {
  require(units != 0 && units <= device_->computeUnits(), CL_INVALID_VALUE,
          "the device has no such number of compute units");
  workers_ = workers_->limitedTo(units);
}

size_t Queue::size() const { return propertyValue(properties_, CL_QUEUE_SIZE, limits::deviceQueuePreferredSize); }

void Queue::setFlags(cl_command_queue_properties flags) {
  if ((flags ^ this->flags()) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) finish();
  flags_ = flags;
}

Scheduler& Queue::scheduler() {
  return scheduler_.get([&] { return sharedByEqualDevices<Scheduler>(*device_); });
}

bool Queue::followsAll(cl_command_type type, WaitList waits) const {
  return isInOrder() || (waits.empty() && (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER));
}

bool Queue::mayStartNow(cl_command_type type, WaitList waits) const {
  // The graph passes another queue's unseen failures on.
  const auto isSettled = [&](cl_event wait) {
    const auto& event = *static_cast<Event*>(wait);
    const Queue* other = event.queue();
    return event.status() == CL_COMPLETE && (!other || other == this || !other->unseenFailures_.mayHaveAny());
  };
  const auto& predecessor = followsAll(type, waits) ? newest_ : barrier_;
  return !predecessor.load(std::memory_order_acquire) && std::ranges::all_of(waits, isSettled);
}

UnseenFailures::Span Queue::place(cl_command_type type, WaitList waits) {
  const uint64_t number = lastNumber_.load(std::memory_order_relaxed) + 1;
  lastNumber_.store(number, std::memory_order_relaxed);
  uint64_t horizon = followsAll(type, waits) ? number : barrierHorizon_;
  for (const cl_event wait : waits)
    if (const auto& event = *static_cast<Event*>(wait); event.queue() == this)
      horizon = std::max(horizon, event.span_.horizon);
  if (type == CL_COMMAND_BARRIER) barrierHorizon_ = horizon;
  return {horizon, number};
}

/// Makes an event for a command that has none only if the command fails.
void Queue::runInPlace(std::unique_lock<std::mutex> turn, cl_command_type type, UnseenFailures::Span span,
                       const Command& command, WaitList waits, Ref<Event>& event) {
  Execution execution{.queue = *this, .device = *workers_, .record = event ? event->record.get() : nullptr};
  CommandSpan traced(type, execution);
  traced.follow(waits);
  if (event) event->stamp(Event::Started);
  const std::optional<Error> error = attempt(command, execution);
  if (event) event->stamp(Event::Ended);
  traced.end(event.get(), error);
  if (error && !event) event = make<Event>(context_.get(), this, type);
  if (!event) return;
  event->span_ = span;
  event->endedEarly_ = execution.endedEarly;
  if (!error) {
    event->times_[Event::Completed] = event->times_[Event::Ended];
    return event->status_.store(CL_COMPLETE, std::memory_order_release);
  }
  GraphLock held(parts());
  event->end(error->code);
  held.unlock();
  if (turn) turn.unlock();
  event->blame(*error);
}

void Queue::addRecord(Event& event, WaitList waits) {
  CommandRecords awaited;
  for (const cl_event wait : waits)
    if (const auto& record = static_cast<Event*>(wait)->record) awaited.push_back(record);
  event.record = order_.add(event.type(), followsAll(event.type(), waits), std::move(awaited));
}

void Queue::runOnCaller(cl_command_type type, const Command& command, WaitList waits, cl_event* result) {
  Ref<Event> event = make<Event>(context_.get(), this, type);
  bool mayStart = true;
  for (const cl_event wait : waits) mayStart &= static_cast<Event*>(wait)->wait() == CL_COMPLETE || type == standIn;
  std::unique_lock turn(submitting_);
  context_->requireNotTerminated();
  const UnseenFailures::Span span = place(type, waits);
  if (context_->codeMode().checks.api) addRecord(*event, waits);
  if (!isInOrder()) turn.unlock();
  runInPlace(std::move(turn), type, span, CommandOf<RunToEnd>({command, mayStart}), waits, event);
  awaitBlocking(event.get(), span.last);
  if (result) *result = publish(event);
}

void Queue::submitCommand(cl_command_type type, Command& command, WaitList waits, cl_event* result, bool blocking) {
  if (runsOnCaller()) return runOnCaller(type, command, waits, result);
  Ref<Event> event;
  const bool isChecked = context_->codeMode().checks.api;
  if (result || isChecked) event = make<Event>(context_.get(), this, type);

  std::unique_lock turn(submitting_);
  context_->requireNotTerminated();
  const UnseenFailures::Span span = place(type, waits);
  if (isChecked) addRecord(*event, waits);
  if (mayStartNow(type, waits) && command.isBrief()) {
    runInPlace(std::move(turn), type, span, command, waits, event);
  } else {
    if (!event) event = make<Event>(context_.get(), this, type);
    event->span_ = span;
    Graph::add(*event, command.moveToHeap(), waits);
    turn.unlock();
  }
  if (blocking) awaitBlocking(event.get(), span.last);
  if (result) *result = publish(event);
}

/// Wrappers take an error of resources for a lack of memory, and repeat the call. That would succeed, with stale data.
void Queue::awaitBlocking(Event* event, uint64_t number) {
  const cl_int status = event ? event->wait() : CL_COMPLETE;
  if (status < 0) event->observe();
  const cl_int earlier = takeFailure({.horizon = number});
  if (status == CL_COMPLETE && earlier == CL_SUCCESS) return;
  context_->requireNotTerminated();
  require(earlier == CL_SUCCESS, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an earlier command failed");
  fail(status == CL_CANCELLED_IMG ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status,
       "the command failed, or one that it waited for");
}

cl_int Queue::takeFailure(UnseenFailures::Span span) {
  if (!unseenFailures_.mayHaveAny()) return CL_SUCCESS;
  const GraphLock held(parts());
  return unseenFailures_.take(span);
}

void Queue::flush() {
  if (!newest_.load(std::memory_order_relaxed)) return;
  Scheduler& runners = scheduler();
  GraphLock held(parts());
  Graph::failInherited(this);
  held.unlock();
  runners.attendNow(parts());
}

Ref<Event> Queue::markEnd() {
  const std::lock_guard turn(submitting_);
  if (!newest_.load(std::memory_order_acquire)) return nullptr;
  auto marker = make<Event>(context_.get(), this, CL_COMMAND_MARKER);
  marker->span_ = place(CL_COMMAND_MARKER, {});
  Graph::add(*marker, nullptr, {});
  return marker;
}

void Queue::finish() {
  const uint64_t horizon = lastNumber_.load(std::memory_order_relaxed);
  const CommandRecords records = context_->codeMode().checks.api ? order_.latest() : CommandRecords();
  if (const Ref<Event> end = markEnd()) end->wait();
  for (const auto& record : records) record->noteSeen();
  // The specification does not promise it, but programs count on their callbacks having run by now.
  if (gotCallbacks_ && gotCallbacks_.exchange(false)) CallbackThreads::instance().letCatchUp();
  context_->requireNotTerminated();
  const cl_int failure = takeFailure({.horizon = horizon});
  require(failure == CL_SUCCESS, failure, "a command of the queue failed");
}

void Queue::abandon() {
  std::vector<Ref<Event>> gates;  // They may be destroyed, so they outlast the locks.
  const std::lock_guard turn(submitting_);
  Graph::abandon(*this, gates);
}

}  // namespace weft
