#include "runtime/commands/context.h"

#include <algorithm>

#include "runtime/code/kernel_call.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/platform/platform.h"
#include "weft/cl_extensions.h"

using namespace weft;

namespace {

using Notify = decltype(Context::Listener::function);

void checkProperty(cl_context_properties name, cl_context_properties value) {
  switch (name) {
    case CL_CONTEXT_PLATFORM:
      return require(reinterpret_cast<cl_platform_id>(value) == platform(), CL_INVALID_PLATFORM,
                     "not a valid platform");
    case CL_CONTEXT_MEMORY_INITIALIZE_KHR:
      return require(!(value & ~(CL_CONTEXT_MEMORY_INITIALIZE_LOCAL_KHR | CL_CONTEXT_MEMORY_INITIALIZE_PRIVATE_KHR)),
                     CL_INVALID_PROPERTY, "unknown kind of memory to initialize");
    case CL_CONTEXT_TERMINATE_KHR:
    case CL_CONTEXT_INTEROP_USER_SYNC:
      return require(value == CL_TRUE || value == CL_FALSE, CL_INVALID_PROPERTY,
                     "a property is neither true nor false");
    default:
      require(hooks().contextProperties.contains(name), CL_INVALID_PROPERTY, "unknown property");
  }
}

cl_context create(const cl_context_properties* list, Context::Listener listener, auto findDevices) {
  auto properties = checkedProperties(list, CL_INVALID_PROPERTY, checkProperty);
  containFaults();  // Now, so that the handlers which the application saves from here on are the driver's.
  const auto context = make<Context>(findDevices(), std::move(properties), listener);
  adopt(*context, hooks().contextProperties, hooks().newContext);
  require(listener.function || context->printer || !listener.data, CL_INVALID_VALUE,
          "there is user_data but no callback");
  return publish(context);
}

std::vector<Ref<Device>> distinctDevices(cl_uint count, const cl_device_id* handles) {
  require(count != 0 && handles, CL_INVALID_VALUE, "the list of devices is empty");
  std::vector<Ref<Device>> devices;
  for (const cl_device_id handle : std::span(handles, count))
    if (Ref<Device> device = checked<Device>(handle); std::ranges::count(devices, device) == 0)
      devices.push_back(std::move(device));
  return devices;
}

void describe(const Context& context, cl_context_info name, Reply reply) {
  // clang-format off
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT: return reply.put<cl_uint>(context.count());
    case CL_CONTEXT_NUM_DEVICES:     return reply.put<cl_uint>(context.devices().size());
    case CL_CONTEXT_DEVICES:         return reply.putAll<cl_device_id>(context.deviceHandles());
    case CL_CONTEXT_PROPERTIES:      return reply.putAll<cl_context_properties>(context.properties());
    default:                         failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace

cl_context clCreateContext(const cl_context_properties* properties, cl_uint deviceCount, const cl_device_id* devices,
                           Notify notify, void* data, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    return create(properties, {notify, data}, [&] { return distinctDevices(deviceCount, devices); });
  });
}

cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type types, Notify notify,
                                   void* data, cl_int* errorCode) {
  return guarded(errorCode, [&] { return create(properties, {notify, data}, [&] { return devicesOfType(types); }); });
}

cl_int clRetainContext(cl_context handle) {
  return guarded([&] { retainHandle<Context>(handle); });
}

cl_int clReleaseContext(cl_context handle) {
  return guarded([&] { releaseHandle<Context>(handle); });
}

cl_int clTerminateContextKHR(cl_context handle) {
  return guarded([&] { checked<Context>(handle).terminate(); });
}

cl_int clGetContextInfo(cl_context handle, cl_context_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describe(checked<Context>(handle), name, {capacity, value, size}); });
}

cl_int clSetContextDestructorCallback(cl_context handle, DestructorCallbacks<cl_context>::Function function,
                                      void* data) {
  return guarded([&] { checkedLiveContext(handle).destructorCallbacks().add(function, data); });
}
