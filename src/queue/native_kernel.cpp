#include <cstring>

#include "runtime/base/cancellation.h"
#include "runtime/memory/checked_use.h"
#include "runtime/process/race_detector.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/memory/checks.h"

using namespace weft;

namespace {

struct NativeKernel {
  void(CL_CALLBACK* function)(void*);
  mutable std::vector<std::byte> arguments;  ///< The function may write its copy.
  std::vector<Ref<Memory>> buffers;

  void run(Execution&) const {
    const raceDetector::Crossing crossing(raceDetector::Side::Application);
    const DeferredCancellation deferred;
    function(arguments.empty() ? nullptr : arguments.data());
  }

  /// Replaces the handle at `offset` among the arguments by the buffer's address.
  void bind(size_t offset, Memory* buffer) {
    require(offset <= arguments.size() && arguments.size() - offset >= sizeof(void*), CL_INVALID_VALUE,
            "a place in args_mem_loc lies outside args");
    const void* address = buffer ? buffer->data() : nullptr;
    std::memcpy(&arguments[offset], &address, sizeof address);
    if (buffer) assumeWritten(*buffer);
    buffers.emplace_back(buffer);
  }
};

}  // namespace

cl_int clEnqueueNativeKernel(cl_command_queue handle, void(CL_CALLBACK* function)(void*), void* arguments, size_t size,
                             cl_uint bufferCount, const cl_mem* buffers, const void** places, cl_uint waitCount,
                             const cl_event* waits, cl_event* event) {
  return guarded([&] {
    Queue& queue = checkedHostQueue(handle);
    require(function != nullptr, CL_INVALID_VALUE, "user_func is null");
    require(arguments ? size != 0 : size == 0 && bufferCount == 0, CL_INVALID_VALUE, "args and its size disagree");
    require(bufferCount != 0 ? buffers && places : !buffers && !places, CL_INVALID_VALUE,
            "the lists of memory objects and their length disagree");
    const auto* bytes = static_cast<const std::byte*>(arguments);
    NativeKernel kernel{function, {bytes, bytes + size}};
    for (cl_uint index = 0; index < bufferCount; ++index) {
      Memory* buffer = buffers[index] ? &checkedBuffer(queue, buffers[index]) : nullptr;
      kernel.bind(static_cast<const std::byte*>(places[index]) - bytes, buffer);
    }
    queue.submit(CL_COMMAND_NATIVE_KERNEL, std::move(kernel), checkedWaitList(queue, waitCount, waits), event);
  });
}
