// compiler/services/ and kernels-builtin/services/ declare these functions for kernels.
#include "runtime/services/services.h"

#include <cstring>

#include <llvm/ADT/SmallString.h>

#include "runtime/commands/default_queues.h"
#include "runtime/commands/queue.h"
#include "runtime/memory/pipe.h"
#include "runtime/services/printf_format.h"
#include "runtime/variants/executable.h"

namespace weft {
namespace {

using Handle = DeviceCommands::Handle;

// The values of OpenCL C's CLK_ENQUEUE_FAILURE and CLK_NULL_EVENT.
constexpr int enqueueFailure = -101;
constexpr Handle nullEvent = UINT64_MAX;

/// OpenCL C's ndrange_t.
struct BlockRange {
  uint32_t dimensions;
  size_t offset[3], global[3], local[3];
};

/// The result of `body`, or `failure` if it throws.
template <class T>
T resultOr(T failure, const char* builtin, auto body) noexcept {
  try {
    return body();
  } catch (...) {
    logError(builtin, currentError());
    return failure;
  }
}

int hostPrintf(const Launch* launch, const char* format, const PrintfArgument* types, const std::byte* values) {
  return resultOr(-1, "printf", [&] {
    llvm::SmallString<256> text;
    require(formatPrintf(text, format, types, values), CL_INVALID_VALUE, "the format is wrong, or the arguments are");
    Services::of(launch).output.append(text.str());
    return 0;
  });
}

/// A block's kernel takes the address of the literal, which begins with its own size, and then local memory.
Block makeBlock(const Executable& executable, const BlockRange& range, const char* name, const uint32_t* literal,
                std::span<const size_t> localSizes) {
  KernelCode* kernel = executable.findKernel(name);
  require(kernel && kernel->manifest().arguments.size() == 1 + localSizes.size(), CL_INVALID_KERNEL,
          "the program has no such block");
  Block block{.kernel = kernel,
              .range = checkedRange(kernel->manifest(), readRange(range.dimensions, range.offset, range.global,
                                                                  range.local[0] != 0 ? range.local : nullptr)),
              .arguments = Arguments(kernel->manifest()),
              .literal = Storage(*literal),
              .literalBytes = *literal};
  const void* copy = std::memcpy(block.literal.data(), literal, block.literalBytes);
  block.arguments.set(0, Arguments::Binding::Address, &copy);
  for (size_t index = 0; index < localSizes.size(); ++index) {
    require(localSizes[index] != 0, CL_INVALID_ARG_SIZE, "a local argument is empty");
    block.arguments.set(index + 1, Arguments::Binding::Bytes, &localSizes[index]);
  }
  block.arguments.requireLocalMemoryFits(kernel->manifest());
  return block;
}

int hostEnqueue(const Launch* launch, const Queue* queue, uint32_t waitCount, const Handle* waits, Handle* event,
                const BlockRange* range, const char* name, const uint32_t* literal, uint32_t localCount,
                const size_t* localSizes) {
  return resultOr(enqueueFailure, "enqueue_kernel", [&] {
    Services& services = Services::of(launch);
    require(queue != nullptr, CL_INVALID_DEVICE_QUEUE, "the queue is null");
    require((waitCount == 0) == (waits == nullptr), CL_INVALID_EVENT_WAIT_LIST, "the wait list and its size disagree");
    const llvm::SmallVector<Handle> waitList(waits, waits + waitCount);
    std::optional<Block> block;
    if (range) block = makeBlock(services.executable, *range, name, literal, {localSizes, localCount});
    const Handle handle = services.commands.enqueue(queue, std::move(block), waitList, event != nullptr);
    if (event) *event = handle;
    return 0;
  });
}

const Queue* hostDefaultQueue(const Launch* launch) {
  const Execution& execution = Services::of(launch).execution;
  return defaultQueue(execution.queue.context(), execution.device.shown()).get();
}

const std::atomic<bool>* hostStopFlag(const Launch* launch) {
  return &Services::of(launch).execution.queue.context().isTerminated();
}

Handle hostEventCreate(const Launch* launch) {
  return resultOr(nullEvent, "create_user_event", [&] { return Services::of(launch).commands.createUserEvent(); });
}

int hostEventRetain(const Launch* launch, Handle event, int change) {
  return Services::of(launch).commands.retain(event, change);
}

void hostEventSet(const Launch* launch, Handle event, int status) {
  resultOr(0, "set_user_event_status", [&] {
    Services::of(launch).commands.setStatus(event, status);
    return 0;
  });
}

void hostEventProfile(const Launch* launch, Handle event, uint64_t* times) {
  // A wild pointer faults here, where that is caught.
  std::memset(times, 0, 2 * sizeof *times);
  Services::of(launch).commands.captureTimes(event, times);
}

HostSymbol symbol(std::string_view name, auto* function) { return {name, reinterpret_cast<const void*>(function)}; }

}  // namespace

std::vector<HostSymbol> serviceSymbols() {
  using End = Pipe::End;
  using Reservation = Pipe::Reservation;
  return {
      symbol("__weft_host_printf", hostPrintf),
      symbol("__weft_host_enqueue", hostEnqueue),
      symbol("__weft_host_default_queue", hostDefaultQueue),
      symbol("__weft_host_stop_flag", hostStopFlag),
      symbol("__weft_host_event_create", hostEventCreate),
      symbol("__weft_host_event_retain", hostEventRetain),
      symbol("__weft_host_event_set", hostEventSet),
      symbol("__weft_host_event_profile", hostEventProfile),
      symbol(
          "__weft_host_pipe_reserve", +[](Pipe* pipe, End end, uint32_t count) { return pipe->reserve(end, count); }),
      symbol(
          "__weft_host_pipe_commit", +[](Pipe* pipe, End end, Reservation id) { pipe->commit(end, id); }),
      symbol(
          "__weft_host_pipe_transfer", +[](Pipe* pipe, End end, Reservation id, uint32_t index, void* packet,
                                           uint32_t size) { return pipe->transfer(end, id, index, packet, size); }),
      symbol(
          "__weft_host_pipe_size", +[](Pipe* pipe) { return pipe->packetCount(); }),
      symbol(
          "__weft_host_pipe_capacity", +[](Pipe* pipe) { return pipe->capacity(); }),
  };
}

}  // namespace weft
