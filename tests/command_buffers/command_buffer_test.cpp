#include <array>

#include "tests/command_buffers/fixture.h"
#include "weft/cl_extensions.h"

namespace weft::test {
namespace {

using Words = std::vector<cl_uint>;
using Sizes = std::array<size_t, 3>;

class CommandBuffers : public CommandBufferTest {
 protected:
  static cl_uint stateOf(cl_command_buffer_khr buffer) {
    return info<cl_uint>(KHR(clGetCommandBufferInfo), buffer, CL_COMMAND_BUFFER_STATE_KHR);
  }

  Buffer<cl_uint> data = makeBuffer<cl_uint>(2);
  Buffer<cl_uint> zeros = makeBuffer<cl_uint>(2);
};

TEST_F(CommandBuffers, GoFromRecordingToExecutable) {
  const CommandBuffer buffer = makeCommandBuffer({queue}, CL_COMMAND_BUFFER_MUTABLE_KHR);
  setArguments(mix, data, zeros);
  cl_mutable_command_khr command = recordLaunch(buffer, mix, 2);
  EXPECT_EQ(stateOf(buffer), CL_COMMAND_BUFFER_STATE_RECORDING_KHR);
  EXPECT_CL_ERROR(replay(buffer), CL_INVALID_OPERATION);

  ASSERT_CL_SUCCESS(KHR(clFinalizeCommandBuffer)(buffer));
  EXPECT_EQ(stateOf(buffer), CL_COMMAND_BUFFER_STATE_FINALIZED_KHR);
  EXPECT_CL_ERROR(replay(buffer), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(record(KHR(clCommandBarrierWithWaitList), buffer), CL_INVALID_OPERATION);

  const cl_uint salt = 3;
  const cl_mutable_dispatch_arg_khr argument{2, sizeof salt, &salt};
  ASSERT_CL_SUCCESS(update(buffer, {{.command = command, .argumentCount = 1, .arguments = &argument}}));
  EXPECT_EQ(stateOf(buffer), CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR);
  EXPECT_CL_SUCCESS(replay(buffer));
  EXPECT_EQ(read(data), (Words{3, 3}));
}

TEST_F(CommandBuffers, RefuseWrongCommandsAndStayUsable) {
  const CommandBuffer buffer = makeCommandBuffer({queue});
  const cl_sync_point_khr unknown = 1;
  EXPECT_CL_ERROR(KHR(clCommandBarrierWithWaitList)(buffer, nullptr, nullptr, 1, &unknown, nullptr, nullptr),
                  CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
  EXPECT_CL_ERROR(KHR(clCommandBarrierWithWaitList)(buffer, makeQueue(), nullptr, 0, nullptr, nullptr, nullptr),
                  CL_INVALID_COMMAND_QUEUE);
  EXPECT_CL_ERROR(record(KHR(clCommandCopyBuffer), buffer, data, zeros, 4, 0, 8), CL_INVALID_VALUE);
  const size_t items = 2;
  EXPECT_CL_ERROR(record(KHR(clCommandNDRangeKernel), buffer, mix, 1, nullptr, &items, nullptr),
                  CL_INVALID_KERNEL_ARGS);

  setArguments(mix, data, zeros, 4U);
  cl_mutable_command_khr command = recordLaunch(buffer, mix, items);
  ASSERT_CL_SUCCESS(KHR(clFinalizeCommandBuffer)(buffer));
  EXPECT_CL_ERROR(update(buffer, {{.command = command}}), CL_INVALID_OPERATION);
  EXPECT_CL_SUCCESS(replay(buffer));
  EXPECT_EQ(read(data), (Words{4, 4}));
}

TEST_F(CommandBuffers, RefuseCopiesThatAQueueWouldRefuse) {
  const CommandBuffer buffer = makeCommandBuffer({queue});
  const auto copy = KHR(clCommandCopyBuffer);
  const auto immutable = makeBuffer(Words(2), CL_MEM_IMMUTABLE_EXT);
  EXPECT_CL_ERROR(record(copy, buffer, data, Session().makeBuffer<cl_uint>(2), 0, 0, 8), CL_INVALID_CONTEXT);
  EXPECT_CL_ERROR(record(copy, buffer, data, immutable, 0, 0, 8), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(record(copy, buffer, data, data, 0, 2, 4), CL_MEM_COPY_OVERLAP);
  EXPECT_CL_ERROR(record(copy, nullptr, data, zeros, 0, 0, 8), CL_INVALID_COMMAND_BUFFER_KHR);
  cl_mutable_command_khr command = nullptr;
  EXPECT_CL_ERROR(copy(buffer, nullptr, nullptr, data, zeros, 0, 0, 8, 0, nullptr, nullptr, &command),
                  CL_INVALID_VALUE);
}

TEST_F(CommandBuffers, RefuseWrongListsAndProperties) {
  const auto make = KHR(clCreateCommandBuffer);
  const Session other;
  const cl_command_queue mixed[] = {queue, other.queue};
  const cl_properties twice[] = {CL_COMMAND_BUFFER_FLAGS_KHR, 0, CL_COMMAND_BUFFER_FLAGS_KHR, 0, 0};
  EXPECT_CL_ERROR(errorOf(make, 0, mixed, nullptr), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(make, 2, mixed, nullptr), CL_INVALID_CONTEXT);
  EXPECT_CL_ERROR(errorOf(make, 1, mixed, twice), CL_INVALID_VALUE);

  const CommandBuffer buffer = makeCommandBuffer({queue}, CL_COMMAND_BUFFER_MUTABLE_KHR);
  check(KHR(clFinalizeCommandBuffer)(buffer));
  const void* none = nullptr;
  EXPECT_CL_SUCCESS(KHR(clUpdateMutableCommands)(buffer, 0, nullptr, nullptr));
  EXPECT_CL_ERROR(KHR(clUpdateMutableCommands)(buffer, 1, &khr::dispatchConfigType, &none), CL_INVALID_VALUE);
}

TEST_F(CommandBuffers, OnSeveralQueuesKeepEachOnesOrderAndHaveAnEventOfNone) {
  const Queue timed = makeQueue(CL_QUEUE_PROFILING_ENABLE);
  const Queue unordered = makeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const CommandBuffer buffer = makeCommandBuffer({timed, unordered});
  setArguments(mix, data, zeros, 2U);
  recordLaunch(buffer, mix, 2, unordered);
  check(KHR(clFinalizeCommandBuffer)(buffer));
  run(mix, {{2}}, data, zeros, 0U);

  const Event gate(create(clCreateUserEvent, context));
  const cl_uint one = 1;
  check(clEnqueueFillBuffer(unordered, data, &one, 4, 0, 8, 1, gate.address(), nullptr));
  check(clEnqueueBarrier(unordered));
  Event event;
  check(KHR(clEnqueueCommandBuffer)(0, nullptr, buffer, 0, nullptr, event.out()));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFinish(unordered));
  EXPECT_EQ(read(data), (Words{12, 12}));
  EXPECT_EQ(info<cl_command_queue>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE), nullptr);
  cl_ulong time = 0;
  EXPECT_CL_ERROR(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr),
                  CL_PROFILING_INFO_NOT_AVAILABLE);

  cl_command_queue allTimed[] = {timed, timed};
  check(KHR(clEnqueueCommandBuffer)(2, allTimed, buffer, 0, nullptr, event.out()));
  check(clFinish(timed));
  EXPECT_GT(info<cl_ulong>(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END), 0U);
}

TEST_F(CommandBuffers, AnUpdateIsAllOrNothingAndLeavesAQueuedReplayAlone) {
  const CommandBuffer buffer = makeCommandBuffer({queue}, CL_COMMAND_BUFFER_MUTABLE_KHR);
  setArguments(mix, data, zeros, 1U);
  cl_mutable_command_khr command = recordLaunch(buffer, mix, 2);
  ASSERT_CL_SUCCESS(KHR(clFinalizeCommandBuffer)(buffer));
  const Event gate(create(clCreateUserEvent, context));
  ASSERT_CL_SUCCESS(replay(buffer, gate));

  const size_t one = 1, three = 3;
  const khr::DispatchConfig shrink{.command = command, .global = &one};
  EXPECT_CL_ERROR(update(buffer, {shrink, {.command = command, .local = &three}}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(info<size_t>(KHR(clGetMutableCommandInfo), command, CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR), 2U);
  ASSERT_CL_SUCCESS(update(buffer, {shrink}));
  ASSERT_CL_SUCCESS(replay(buffer));
  ASSERT_CL_SUCCESS(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(data), (Words{11, 1}));
}

TEST_F(CommandBuffers, MayBeUsedByTheCallbackOfABufferThatAnUpdateLetsGo) {
  CommandBuffer buffer = makeCommandBuffer({queue}, CL_COMMAND_BUFFER_MUTABLE_KHR);
  setArguments(mix, data, zeros, 1U);
  cl_mutable_command_khr command = recordLaunch(buffer, mix, 2);
  ASSERT_CL_SUCCESS(KHR(clFinalizeCommandBuffer)(buffer));
  const auto replayIt = [](cl_mem, void* it) { EXPECT_CL_SUCCESS(replay(static_cast<cl_command_buffer_khr>(it))); };
  ASSERT_CL_SUCCESS(clSetMemObjectDestructorCallback(zeros, replayIt, *buffer.address()));
  zeros.reset();
  const cl_mutable_dispatch_arg_khr instead{1, sizeof(cl_mem), data.address()};
  ASSERT_CL_SUCCESS(update(buffer, {{.command = command, .argumentCount = 1, .arguments = &instead}}));
  EXPECT_EQ(read(data), (Words{1, 1}));
}

TEST_F(CommandBuffers, KeepWhatTheyUseAlive) {
  CommandBuffer buffer = makeCommandBuffer({makeQueue()});
  setArguments(mix, data, zeros, 5U);
  recordLaunch(buffer, mix, 2);
  ASSERT_CL_SUCCESS(KHR(clFinalizeCommandBuffer)(buffer));
  mix.reset();
  zeros.reset();
  ASSERT_CL_SUCCESS(KHR(clRetainCommandBuffer)(buffer));
  ASSERT_CL_SUCCESS(KHR(clReleaseCommandBuffer)(buffer));
  cl_command_queue substitute = queue;
  ASSERT_CL_SUCCESS(KHR(clEnqueueCommandBuffer)(1, &substitute, buffer, 0, nullptr, nullptr));
  buffer.reset();
  EXPECT_EQ(read(data), (Words{5, 5}));
}

TEST_F(CommandBuffers, CarryBytesThroughImagesRectanglesAndSharedMemory) {
  const cl_image_format format{CL_R, CL_UNSIGNED_INT32};
  const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
  const Memory first(create(clCreateImage, context, 0, &format, &shape, nullptr));
  const Memory second(create(clCreateImage, context, 0, &format, &shape, nullptr));
  const auto in = makeBuffer<cl_uint>({1, 2}), out = makeBuffer<cl_uint>(4);
  const Sizes zero{}, row{2, 1, 1}, whole{2, 2, 1}, column{4, 2, 1};
  const cl_uint4 color{{9}};
  Words shared(2);

  const CommandBuffer buffer = makeCommandBuffer({queue});
  check(record(KHR(clCommandFillImage), buffer, first, &color, zero.data(), whole.data()));
  check(record(KHR(clCommandCopyBufferToImage), buffer, in, first, 0, zero.data(), row.data()));
  check(record(KHR(clCommandCopyImage), buffer, first, second, zero.data(), zero.data(), whole.data()));
  check(record(KHR(clCommandCopyImageToBuffer), buffer, second, out, zero.data(), whole.data(), 0));
  check(record(KHR(clCommandCopyBufferRect), buffer, out, data, zero.data(), zero.data(), column.data(), 8, 0, 4, 0));
  check(record(KHR(clCommandSVMMemFill), buffer, shared.data(), &color, 4, 4));
  check(record(KHR(clCommandSVMMemcpy), buffer, shared.data() + 1, shared.data(), 4));
  check(KHR(clFinalizeCommandBuffer)(buffer));
  check(replay(buffer));
  EXPECT_EQ(read(out), (Words{1, 2, 9, 9}));
  EXPECT_EQ(read(data), (Words{1, 9}));
  EXPECT_EQ(shared, (Words{9, 9}));
}

TEST_F(CommandBuffers, SpanSubDevicesAndCanBeRemapped) {
  if (info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS) < 2) GTEST_SKIP() << "one compute unit";
  const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
  cl_device_id parts[2];
  ASSERT_CL_SUCCESS(clCreateSubDevices(device, counts, 2, parts, nullptr));
  context = Context(create(clCreateContext, nullptr, 2, parts, nullptr, nullptr));
  device = parts[0];
  const Queue firstQueue = makeQueue();
  device = parts[1];
  queue = makeQueue();
  for (cl_device_id part : parts) clReleaseDevice(part);
  const Program program = makeProgram("kernel void k(global uint* to, uint digit) { *to = *to * 10 + digit; }");
  check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
  const Kernel append = makeKernel(program, "k");
  const auto digits = makeBuffer<cl_uint>(1);

  const CommandBuffer buffer = makeCommandBuffer({firstQueue, queue}, CL_COMMAND_BUFFER_MUTABLE_KHR);
  setArguments(append, digits, 1U);
  recordLaunch(buffer, append, 1, queue);
  check(KHR(clCommandBarrierWithWaitList)(buffer, firstQueue, nullptr, 0, nullptr, nullptr, nullptr));
  setArguments(append, digits, 2U);
  cl_mutable_command_khr command = recordLaunch(buffer, append, 1, firstQueue);
  check(KHR(clFinalizeCommandBuffer)(buffer));
  check(replay(buffer));
  EXPECT_EQ(read(digits)[0], 12U);

  cl_mutable_command_khr remapped = nullptr;
  const CommandBuffer copy(
      create(KHR(clRemapCommandBuffer), buffer, CL_TRUE, 1, queue.address(), 1, &command, &remapped));
  EXPECT_EQ(info<cl_command_queue>(KHR(clGetMutableCommandInfo), remapped, CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR),
            queue);
  const cl_uint digit = 3;
  const cl_mutable_dispatch_arg_khr argument{1, sizeof digit, &digit};
  EXPECT_CL_ERROR(update(copy, {{.command = command}}), CL_INVALID_MUTABLE_COMMAND_KHR);
  check(update(copy, {{.command = remapped, .argumentCount = 1, .arguments = &argument}}));
  check(replay(copy));
  check(replay(buffer));
  EXPECT_EQ(read(digits)[0], 121312U);
}

}  // namespace
}  // namespace weft::test
