#include "runtime/commands/event.h"

#include "runtime/commands/queue.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/entry/reply.h"

using namespace weft;

namespace {

/// Whoever polls an event is waiting for it. A terminated command shows its last status while it winds down.
cl_int poll(Event& event, bool isShown) {
  if (event.queue() && !event.ended()) event.queue()->flush();
  const cl_int status = isShown ? event.observe() : event.status();
  return status > CL_COMPLETE && event.queue() && event.context().isTerminated() ? CL_CONTEXT_TERMINATED_KHR : status;
}

void describe(Event& event, cl_event_info name, Reply reply) {
  // clang-format off
  switch (name) {
    case CL_EVENT_COMMAND_QUEUE:            return reply.put<cl_command_queue>(event.spansQueues ? nullptr : event.queue());
    case CL_EVENT_CONTEXT:                  return reply.put<cl_context>(&event.context());
    case CL_EVENT_COMMAND_TYPE:             return reply.put<cl_command_type>(event.type());
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return reply.put<cl_int>(poll(event, reply.value != nullptr));
    case CL_EVENT_REFERENCE_COUNT:          return reply.put<cl_uint>(event.count());
    default:                                if (!callHook(hooks().eventQueries, name, event, reply)) failUnknownQuery(name);
  }
  // clang-format on
}

void describeTimes(const Event& event, cl_profiling_info name, Reply reply) {
  require(event.isTimed() && !event.spansUntimedQueue, CL_PROFILING_INFO_NOT_AVAILABLE,
          "the event's queue does not profile");
  require(event.status() == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE, "the command has not completed");
  // clang-format off
  switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:   return reply.put<cl_ulong>(event.time(Event::Queued));
    case CL_PROFILING_COMMAND_SUBMIT:   return reply.put<cl_ulong>(event.time(Event::Submitted));
    case CL_PROFILING_COMMAND_START:    return reply.put<cl_ulong>(event.time(Event::Started));
    case CL_PROFILING_COMMAND_END:      return reply.put<cl_ulong>(event.time(Event::Ended));
    case CL_PROFILING_COMMAND_COMPLETE: return reply.put<cl_ulong>(event.time(Event::Completed));
    default:                            failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace

cl_event clCreateUserEvent(cl_context context, cl_int* errorCode) {
  return guarded(errorCode, [&] { return publish(Event::gate(&checkedLiveContext(context))); });
}

cl_int clSetUserEventStatus(cl_event handle, cl_int status) {
  return guarded([&] {
    auto& event = checked<Event>(handle);
    require(event.type() == CL_COMMAND_USER, CL_INVALID_EVENT, "not a user event");
    require(status <= CL_COMPLETE, CL_INVALID_VALUE, "the status is neither CL_COMPLETE nor an error");
    require(event.settle(status), CL_INVALID_OPERATION, "the status was set before");
  });
}

cl_int clWaitForEvents(cl_uint count, const cl_event* handles) {
  return guarded([&] {
    require(count != 0 && handles, CL_INVALID_VALUE, "the list of events is empty");
    const WaitList events(handles, count);
    for (const cl_event handle : events)
      require(&checked<Event>(handle).context() == &checked<Event>(events[0]).context(), CL_INVALID_CONTEXT,
              "the events belong to different contexts");
    bool allCompleted = true;
    for (const cl_event handle : events) {
      const Ref<Event> event(checked<Event>(handle));
      event->wait();
      allCompleted &= event->observeAllSucceeded();
    }
    require(allCompleted, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "a command failed, or one before it");
  });
}

cl_int clSetEventCallback(cl_event handle, cl_int status, Event::Callback function, void* data) {
  return guarded([&] {
    auto& event = checked<Event>(handle);
    require(function != nullptr, CL_INVALID_VALUE, "pfn_notify is null");
    // cl_amd_event_callback adds CL_QUEUED.
    require(status >= CL_COMPLETE && status <= CL_QUEUED, CL_INVALID_VALUE, "no callback is called at this status");
    event.addCallback(status, function, data);
  });
}

cl_int clRetainEvent(cl_event handle) {
  return guarded([&] { retainHandle<Event>(handle); });
}

cl_int clReleaseEvent(cl_event handle) {
  return guarded([&] { releaseHandle<Event>(handle); });
}

cl_int clGetEventInfo(cl_event handle, cl_event_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describe(checked<Event>(handle), name, {capacity, value, size}); });
}

cl_int clGetEventProfilingInfo(cl_event handle, cl_profiling_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describeTimes(checked<Event>(handle), name, {capacity, value, size}); });
}
