// Argument checks that several chapters of the API share.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "runtime/commands/queue.h"

namespace weft {

/// A context that can still make objects. Queries and releases also take a terminated one.
inline Context& checkedLiveContext(cl_context handle) {
  auto& context = checked<Context>(handle);
  context.requireNotTerminated();
  return context;
}

/// A queue that the host can enqueue commands on.
inline Queue& checkedHostQueue(cl_command_queue handle) {
  auto& queue = checked<Queue>(handle);
  require(!queue.isOnDevice(), CL_INVALID_COMMAND_QUEUE, "the host cannot use a device queue");
  return queue;
}

/// Only the commands that acquire and release shared objects take the events of another API's fences.
enum class Fences : bool { Refused, Taken };
WaitList checkedWaitList(const Queue& queue, cl_uint count, const cl_event* events, Fences fences = Fences::Refused);
/// For the commands that refuse an event that has failed already.
WaitList checkedUnfailedWaitList(const Queue& queue, cl_uint count, const cl_event* events,
                                 Fences fences = Fences::Refused);

/// A device of the context.
Device& checkedDevice(const Context& context, cl_device_id handle);

/// a * b + c. Throws `code` if that wraps around.
size_t checkedMulAdd(size_t a, size_t b, size_t c, cl_int code = CL_INVALID_VALUE);

/// Calls `visit(name, value)` for each pair of a zero-terminated list, and throws `code` if a name comes twice.
/// Returns the list with its terminator, or nothing if it is null.
template <class Property>
std::vector<Property> checkedProperties(const Property* list, cl_int code, auto visit) {
  if (!list) return {};
  const Property* end = list;
  for (; *end != 0; end += 2) {
    for (const Property* earlier = list; earlier != end; earlier += 2)
      require(*earlier != *end, code, "a property is given twice");
    visit(end[0], end[1]);
  }
  return {list, end + 1};
}

}  // namespace weft
