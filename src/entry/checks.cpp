#include "src/entry/checks.h"

namespace weft {

WaitList checkedWaitList(const Queue& queue, cl_uint count, const cl_event* events, Fences fences) {
  require((count == 0) == (events == nullptr), CL_INVALID_EVENT_WAIT_LIST, "the wait list and its length disagree");
  const WaitList waits(events, count);
  for (const cl_event handle : waits) {
    const auto& event = checked<Event>(handle, CL_INVALID_EVENT_WAIT_LIST);
    require(&event.context() == &queue.context(), CL_INVALID_CONTEXT,
            "an event of the wait list belongs to another context");
    require(event.queue() || event.type() == CL_COMMAND_USER || fences == Fences::Taken, CL_INVALID_EVENT,
            "this command cannot wait for a fence");
  }
  return waits;
}

WaitList checkedUnfailedWaitList(const Queue& queue, cl_uint count, const cl_event* events, Fences fences) {
  const WaitList waits = checkedWaitList(queue, count, events, fences);
  for (const cl_event wait : waits)
    require(checked<Event>(wait).status() >= 0, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
            "an event of the wait list has failed");
  return waits;
}

Device& checkedDevice(const Context& context, cl_device_id handle) {
  auto& device = checked<Device>(handle);
  require(context.has(device), CL_INVALID_DEVICE, "the device is not in the context");
  return device;
}

size_t checkedMulAdd(size_t a, size_t b, size_t c, cl_int code) {
  size_t result = 0;
  require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result), code,
          "a size or an offset wraps around");
  return result;
}

}  // namespace weft
