// Recording. Each command is checked and made by the function that does so for a queue.
#include <algorithm>

#include "src/command_buffer/checks.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/image/checks.h"
#include "src/memory/checks.h"

namespace weft::khr {
namespace {

/// The parameters that every recording function has.
struct Recording {
  cl_command_buffer_khr buffer;
  cl_command_queue queue;
  const cl_properties* properties;
  cl_uint waitCount;
  const cl_sync_point_khr* waits;
  cl_sync_point_khr* syncPoint;
  cl_mutable_command_khr* command;
};

size_t checkedQueueIndex(const CommandBuffer& buffer, cl_command_queue handle) {
  const std::span<const Ref<Queue>> queues = buffer.queues();
  if (!handle && queues.size() == 1) return 0;
  const Queue& queue = checkedHostQueue(handle);
  require(&queue.context() == &buffer.context(), CL_INVALID_CONTEXT, "the queue belongs to another context");
  const auto found = std::ranges::find(queues, &queue, &Ref<Queue>::get);
  require(found != queues.end(), CL_INVALID_COMMAND_QUEUE, "the queue is not one of the buffer's");
  return found - queues.begin();
}

/// Calls `add(buffer, queueIndex)` with the buffer locked.
void append(const Recording& recording, auto add) {
  auto& buffer = checked<CommandBuffer>(recording.buffer);
  const size_t queueIndex = checkedQueueIndex(buffer, recording.queue);
  const auto lock = buffer.lock();
  require(!buffer.script(), CL_INVALID_OPERATION, "the buffer is finalized");
  for (const cl_sync_point_khr wait :
       checkedList(recording.waitCount, recording.waits, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR))
    require(wait != 0 && wait <= buffer.lastSyncPoint(), CL_INVALID_SYNC_POINT_WAIT_LIST_KHR,
            "a sync point is not one of the buffer's");
  add(buffer, queueIndex);
  if (recording.syncPoint) *recording.syncPoint = buffer.lastSyncPoint();
}

/// The recording function for a command that `Make(queue, parameters...)` checks and makes.
template <auto Make, class... Parameters>
cl_int record(const char* name, const Recording& recording, Parameters... parameters) {
  const auto add = [&](CommandBuffer& buffer, size_t queueIndex) {
    require(!recording.properties || *recording.properties == 0, CL_INVALID_VALUE, "the command has no properties");
    require(!recording.command, CL_INVALID_VALUE, "the command is not mutable");
    const Queue& queue = *buffer.queues()[queueIndex];
    buffer.record(queueIndex, Step::of(queue.workers(), Make(queue, parameters...), name));
  };
  return guarded([&] { append(recording, add); }, name);
}

Marker makeBarrier(const Queue&) { return {}; }

Dispatch checkedDispatch(const CommandBuffer& buffer, size_t queueIndex, const cl_properties* properties,
                         Kernel& kernel, const Range& range) {
  Dispatch dispatch{.queueIndex = queueIndex,
                    .kernel = kernel,
                    .updatable = allDispatchFields,
                    .settings = {kernel.arguments(), range}};
  cl_bitfield assertions = buffer.description().assertions;
  dispatch.properties = checkedProperties(properties, CL_INVALID_VALUE, [&](cl_properties name, cl_properties value) {
    if (name == CL_MUTABLE_DISPATCH_ASSERTS_KHR) {
      assertions |= checkedAssertions(value);
    } else {
      require(name == CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR && (value & ~allDispatchFields) == 0, CL_INVALID_VALUE,
              "unknown property or field");
      dispatch.updatable = value;
    }
  });
  require(assertions == 0 || range.hasLocalSize(), CL_INVALID_VALUE,
          "the number of work-groups cannot be asserted without a local size");
  return dispatch;
}

}  // namespace

#define WEFT_HEAD cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties *properties
#define WEFT_TAIL \
  cl_uint waitCount, const cl_sync_point_khr *waits, cl_sync_point_khr *syncPoint, cl_mutable_command_khr *command
#define WEFT_RECORDING \
  Recording { buffer, queue, properties, waitCount, waits, syncPoint, command }

cl_int clCommandBarrierWithWaitListKHR(WEFT_HEAD, WEFT_TAIL) { return record<makeBarrier>(__func__, WEFT_RECORDING); }

cl_int clCommandCopyBufferKHR(WEFT_HEAD, cl_mem source, cl_mem target, size_t sourceOffset, size_t targetOffset,
                              size_t size, WEFT_TAIL) {
  return record<checkedCopy>(__func__, WEFT_RECORDING, source, target, sourceOffset, targetOffset, size);
}

cl_int clCommandCopyBufferRectKHR(WEFT_HEAD, cl_mem source, cl_mem target, Sizes sourceOrigin, Sizes targetOrigin,
                                  Sizes region, size_t sourceRowPitch, size_t sourceSlicePitch, size_t targetRowPitch,
                                  size_t targetSlicePitch, WEFT_TAIL) {
  return record<checkedRectCopy>(__func__, WEFT_RECORDING, source, target, sourceOrigin, targetOrigin, region,
                                 sourceRowPitch, sourceSlicePitch, targetRowPitch, targetSlicePitch);
}

cl_int clCommandFillBufferKHR(WEFT_HEAD, cl_mem target, const void* pattern, size_t patternSize, size_t offset,
                              size_t size, WEFT_TAIL) {
  return record<checkedFill>(__func__, WEFT_RECORDING, target, pattern, patternSize, offset, size);
}

cl_int clCommandCopyImageKHR(WEFT_HEAD, cl_mem source, cl_mem target, Sizes sourceOrigin, Sizes targetOrigin,
                             Sizes region, WEFT_TAIL) {
  return record<checkedImageCopy>(__func__, WEFT_RECORDING, source, target, sourceOrigin, targetOrigin, region);
}

cl_int clCommandCopyBufferToImageKHR(WEFT_HEAD, cl_mem source, cl_mem target, size_t sourceOffset, Sizes targetOrigin,
                                     Sizes region, WEFT_TAIL) {
  return record<checkedBufferToImageCopy>(__func__, WEFT_RECORDING, source, target, sourceOffset, targetOrigin, region);
}

cl_int clCommandCopyImageToBufferKHR(WEFT_HEAD, cl_mem source, cl_mem target, Sizes sourceOrigin, Sizes region,
                                     size_t targetOffset, WEFT_TAIL) {
  return record<checkedImageToBufferCopy>(__func__, WEFT_RECORDING, source, target, sourceOrigin, region, targetOffset);
}

cl_int clCommandFillImageKHR(WEFT_HEAD, cl_mem target, const void* color, Sizes origin, Sizes region, WEFT_TAIL) {
  return record<checkedImageFill>(__func__, WEFT_RECORDING, target, color, origin, region);
}

cl_int clCommandSVMMemcpyKHR(WEFT_HEAD, void* target, const void* source, size_t size, WEFT_TAIL) {
  return record<checkedSvmCopy>(__func__, WEFT_RECORDING, target, source, size);
}

cl_int clCommandSVMMemFillKHR(WEFT_HEAD, void* target, const void* pattern, size_t patternSize, size_t size,
                              WEFT_TAIL) {
  return record<checkedSvmFill>(__func__, WEFT_RECORDING, target, pattern, patternSize, size);
}

cl_int clCommandNDRangeKernelKHR(WEFT_HEAD, cl_kernel kernel, cl_uint dimensions, Sizes offset, Sizes global,
                                 Sizes local, WEFT_TAIL) {
  const auto add = [&](CommandBuffer& owner, size_t queueIndex) {
    Dispatch& dispatch = owner.record(checkedDispatch(owner, queueIndex, properties, checked<Kernel>(kernel),
                                                      readRange(dimensions, offset, global, local)));
    if (command) *command = &dispatch;
  };
  return guarded([&] { append(WEFT_RECORDING, add); });
}

}  // namespace weft::khr
