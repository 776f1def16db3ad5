// What the tests of external semaphores share.
#pragma once

#include "tests/runtime/runtime_test.h"

namespace weft::test {

using Properties = std::vector<cl_properties>;
using Semaphore = std::shared_ptr<_cl_semaphore_khr>;

inline constexpr cl_semaphore_properties_khr opaque = CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR;
inline constexpr cl_semaphore_properties_khr syncFile = CL_SEMAPHORE_HANDLE_SYNC_FD_KHR;
inline constexpr cl_semaphore_properties_khr exportTypes = CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR;

inline Properties binary(Properties more) {
  more.insert(more.end(), {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0});
  return more;
}

class ExternalSemaphores : public RuntimeTest {
 protected:
  Semaphore make(const Session& in, const Properties& more) const {
    return {create(EXTENSION(clCreateSemaphoreWithPropertiesKHR), in.context, binary(more).data()),
            EXTENSION(clReleaseSemaphoreKHR)};
  }
  Semaphore exportable() const { return make(*this, {exportTypes, opaque, 0}); }
  cl_semaphore_properties_khr exportOf(const Semaphore& semaphore) const {
    int descriptor = -1;
    check(EXTENSION(clGetSemaphoreHandleForTypeKHR)(semaphore.get(), device, opaque, sizeof descriptor, &descriptor,
                                                    nullptr));
    return descriptor;
  }
  static Event enqueueOn(auto function, cl_command_queue on, const Semaphore& semaphore, cl_event after) {
    Event event;
    cl_semaphore_khr handle = semaphore.get();
    check(function(on, 1, &handle, nullptr, after ? 1 : 0, after ? &after : nullptr, event.out()));
    return event;
  }
  Event signal(cl_command_queue on, const Semaphore& semaphore, cl_event after = nullptr) const {
    return enqueueOn(EXTENSION(clEnqueueSignalSemaphoresKHR), on, semaphore, after);
  }
  Event wait(cl_command_queue on, const Semaphore& semaphore) const {
    return enqueueOn(EXTENSION(clEnqueueWaitSemaphoresKHR), on, semaphore, nullptr);
  }
  template <class T>
  T ask(const Semaphore& semaphore, cl_semaphore_info_khr name) const {
    return info<T>(EXTENSION(clGetSemaphoreInfoKHR), semaphore.get(), name);
  }
};

}  // namespace weft::test
