#include "runtime/commands/event.h"

#include <llvm/ADT/Hashing.h>

#include "runtime/base/clock.h"
#include "runtime/commands/command_trace.h"
#include "runtime/commands/graph.h"
#include "runtime/commands/queue.h"
#include "runtime/process/processor.h"
#include "runtime/process/race_detector.h"
#include "weft/cl_vendor_extensions.h"

namespace weft {
namespace {

/// About what it costs to sleep and be woken.
constexpr uint64_t spinNanoseconds = 20'000;

}  // namespace

Ref<Event> Event::gate(Context* context, cl_command_type type) {
  auto event = make<Event>(context, nullptr, type);
  event->node_ = new Node(*event);
  if (context && context->codeMode().checks.api) event->record = std::make_shared<CommandRecord>();
  return event;
}

Event::Event(Context* context, Queue* queue, cl_command_type type)
    : context_(context),
      queue_(queue),
      type_(type),
      part_(queue ? queue->place_.part() : llvm::hash_value(this) % graphParts),
      isTimed_(queue && queue->profiles()) {
  if (isTracing()) trace = std::make_shared<EventTrace>();
  stamp(Queued);
  times_[Submitted] = times_[Queued];
}

Event::~Event() {
  delete node_;  // That of a gate that was never settled.
}

bool Event::settle(cl_int status) {
  if (record) record->noteSet();
  return Graph::settle(*this, status);
}

void Event::addCallback(cl_int status, Callback function, void* data) {
  Graph::addCallback({*this, status, function, data});
}

cl_int Event::wait() {
  if (!ended()) Graph::help(*this);
  if (!ended() && Device::root().computeUnits() > 1)
    for (const uint64_t start = now(); !ended() && now() - start < spinNanoseconds;) relax();
  while (!ended()) {
    hasSleepers_ = true;
    if (const cl_int seen = status_.load(); seen > CL_COMPLETE) status_.wait(seen);
  }
  if (record) record->noteSeen();
  return status();
}

cl_int Event::observe() {
  const cl_int seen = status();
  if (seen <= CL_COMPLETE && record) record->noteSeen();
  if (seen < 0 && queue_) queue_->takeFailure({.last = number()});
  return seen;
}

bool Event::observeAllSucceeded() {
  return (!queue_ || queue_->takeFailure(span_) == CL_SUCCESS) && status() == CL_COMPLETE;
}

void Event::stamp(Moment moment) {
  if (isTimed_) times_[moment] = now();
}

void Event::blame(const Error& error) const {
  logError("a command failed", error);
  context_->notify(error.reason);
}

void Event::end(cl_int status) {
  stamp(Completed);
  if (queue_ && context_->isTerminated()) status = CL_CONTEXT_TERMINATED_KHR;
  if (queue_ && status < 0 && status != CL_CANCELLED_IMG) queue_->unseenFailures_.add(number(), status);
  raceDetector::endEvent();
  status_ = status;
  if (hasSleepers_) status_.notify_all();
}

}  // namespace weft
