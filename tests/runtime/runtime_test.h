// What the tests of the runtime share.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "tests/support/fixture.h"
#include "weft/cl_extensions.h"

/// An extension's function, by its name.
#define EXTENSION(name) reinterpret_cast<name##_fn>(clGetExtensionFunctionAddressForPlatform(platform, #name))

namespace weft::test {

using Device = Handle<cl_device_id, clReleaseDevice>;

class RuntimeTest : public DeviceTest {
 public:
  Event userEvent() const { return Event(create(clCreateUserEvent, context)); }

  /// Enqueues a function of the host as a native kernel.
  static Event enqueueCall(cl_command_queue on, std::function<void()> function,
                           const std::vector<cl_event>& waits = {}) {
    auto* owned = new std::function(std::move(function));
    const auto call = [](void* argument) { (**static_cast<std::function<void()>**>(argument))(); };
    Event event;
    check(clEnqueueNativeKernel(on, call, &owned, sizeof owned, 0, nullptr, nullptr, waits.size(),
                                waits.empty() ? nullptr : waits.data(), event.out()));
    const auto destroy = [](cl_event, cl_int, void* data) { delete static_cast<std::function<void()>*>(data); };
    check(clSetEventCallback(event, CL_COMPLETE, destroy, owned));
    return event;
  }
};

inline cl_int statusOf(cl_event event) {
  return info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

/// Waits without calling the driver. The test's time limit catches a condition that never holds.
void waitUntil(auto condition) {
  while (!condition()) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

}  // namespace weft::test
