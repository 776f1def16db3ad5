#include "runtime/commands/queue.h"

#include "runtime/base/limits.h"
#include "runtime/commands/default_queues.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/entry/reply.h"

using namespace weft;

namespace {

constexpr cl_command_queue_properties changeableFlags =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
constexpr cl_command_queue_properties hostFlags = changeableFlags | CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL;
constexpr cl_command_queue_properties deviceFlags = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;

struct Request {
  cl_command_queue_properties flags = 0;
  std::optional<cl_queue_properties> size;
  bool hasHint = false;

  void take(cl_queue_properties name, cl_queue_properties value);
  void check() const;
};

void Request::take(cl_queue_properties name, cl_queue_properties value) {
  switch (name) {
    case CL_QUEUE_PROPERTIES:
      flags = value;
      return;
    case CL_QUEUE_SIZE:
      size = value;
      return;
    case CL_QUEUE_PRIORITY_KHR:
    case CL_QUEUE_THROTTLE_KHR:  // Its levels have the same values.
      hasHint = true;
      return require(value == CL_QUEUE_PRIORITY_HIGH_KHR || value == CL_QUEUE_PRIORITY_MED_KHR ||
                         value == CL_QUEUE_PRIORITY_LOW_KHR,
                     CL_INVALID_VALUE, "a hint is not high, medium or low");
    default:
      hasHint = true;
      require(hooks().queueProperties.contains(name), CL_INVALID_VALUE, "unknown property");
  }
}

void Request::check() const {
  require(!(flags & ~(hostFlags | deviceFlags)), CL_INVALID_VALUE, "unknown flag");
  if (!(flags & CL_QUEUE_ON_DEVICE))
    return require(!(flags & deviceFlags) && !size, CL_INVALID_VALUE, "only a device queue has a size or is a default");
  require(flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_INVALID_VALUE, "a device queue must be out of order");
  require(!hasHint && !(flags & CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL), CL_INVALID_QUEUE_PROPERTIES,
          "a device queue takes no hint on how to run commands");
  require(size.value_or(0) <= limits::deviceQueueSize, CL_INVALID_VALUE, "the queue is too large");
}

cl_uint sizeOf(const Queue& queue) {
  require(queue.isOnDevice(), CL_INVALID_COMMAND_QUEUE, "only a device queue has a size");
  return queue.size();
}

void describe(const Queue& queue, cl_command_queue_info name, Reply reply) {
  // clang-format off
  switch (name) {
    case CL_QUEUE_CONTEXT:          return reply.put<cl_context>(&queue.context());
    case CL_QUEUE_DEVICE:           return reply.put<cl_device_id>(&queue.device());
    case CL_QUEUE_REFERENCE_COUNT:  return reply.put<cl_uint>(queue.count());
    case CL_QUEUE_PROPERTIES:       return reply.put<cl_command_queue_properties>(queue.flags());
    case CL_QUEUE_PROPERTIES_ARRAY: return reply.putAll<cl_queue_properties>(queue.properties());
    case CL_QUEUE_SIZE:             return reply.put<cl_uint>(sizeOf(queue));
    case CL_QUEUE_DEVICE_DEFAULT:   return reply.put<cl_command_queue>(defaultQueue(queue.context(), queue.device()).get());
    default:                        if (!callHook(hooks().queueQueries, name, queue, reply)) failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace

cl_command_queue clCreateCommandQueueWithProperties(cl_context contextHandle, cl_device_id deviceHandle,
                                                    const cl_queue_properties* list, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& context = checkedLiveContext(contextHandle);
    Device& device = checkedDevice(context, deviceHandle);
    Request request;
    auto properties = checkedProperties(list, CL_INVALID_VALUE, std::bind_front(&Request::take, &request));
    request.check();
    const auto queue = make<Queue>(context, device, request.flags, std::move(properties));
    adopt(*queue, hooks().queueProperties, hooks().newQueue);
    return publish(request.flags & CL_QUEUE_ON_DEVICE_DEFAULT ? proposeDefaultQueue(*queue) : queue);
  });
}

cl_command_queue clCreateCommandQueueWithPropertiesKHR(cl_context context, cl_device_id device,
                                                       const cl_queue_properties_khr* properties, cl_int* errorCode) {
  return clCreateCommandQueueWithProperties(context, device, properties, errorCode);
}

cl_command_queue clCreateCommandQueue(cl_context contextHandle, cl_device_id deviceHandle,
                                      cl_command_queue_properties flags, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& context = checkedLiveContext(contextHandle);
    Device& device = checkedDevice(context, deviceHandle);
    require(!(flags & ~hostFlags), CL_INVALID_VALUE, "unknown flag");
    const auto queue = make<Queue>(context, device, flags, std::vector<cl_queue_properties>());
    callHooks(hooks().newQueue, *queue);
    return publish(queue);
  });
}

cl_int clSetCommandQueueProperty(cl_command_queue handle, cl_command_queue_properties flags, cl_bool enable,
                                 cl_command_queue_properties* oldFlags) {
  return guarded([&] {
    Queue& queue = checkedHostQueue(handle);
    require(!(flags & ~changeableFlags), CL_INVALID_VALUE, "the flag is unknown, or cannot change");
    if (oldFlags) *oldFlags = queue.flags();
    queue.setFlags(enable ? queue.flags() | flags : queue.flags() & ~flags);
  });
}

cl_int clSetDefaultDeviceCommandQueue(cl_context contextHandle, cl_device_id deviceHandle, cl_command_queue handle) {
  return guarded([&] {
    auto& context = checkedLiveContext(contextHandle);
    const Device& device = checkedDevice(context, deviceHandle);
    auto& queue = checked<Queue>(handle);
    require(queue.isOnDevice() && &queue.context() == &context && &queue.device() == &device, CL_INVALID_COMMAND_QUEUE,
            "not a device queue of this context and device");
    replaceDefaultQueue(queue);
  });
}

cl_int clRetainCommandQueue(cl_command_queue handle) {
  return guarded([&] { retainHandle<Queue>(handle); });
}

cl_int clReleaseCommandQueue(cl_command_queue handle) {
  return guarded([&] {
    checked<Queue>(handle).flush();
    releaseHandle<Queue>(handle);
  });
}

cl_int clGetCommandQueueInfo(cl_command_queue handle, cl_command_queue_info name, size_t capacity, void* value,
                             size_t* size) {
  return guarded([&] { describe(checked<Queue>(handle), name, {capacity, value, size}); });
}

/// Every command is already on its way. A wait usually follows, and a runner woken now would only compete for its core.
cl_int clFlush(cl_command_queue handle) {
  return guarded([&] { checkedHostQueue(handle); });
}

cl_int clFinish(cl_command_queue handle) {
  return guarded([&] { checkedHostQueue(handle).finish(); });
}
