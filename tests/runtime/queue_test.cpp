#include <atomic>
#include <random>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

using Queues = RuntimeTest;
constexpr cl_command_queue_properties outOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

TEST_F(Queues, ReportTheirProperties) {
  const std::vector<cl_queue_properties> list{CL_QUEUE_PROPERTIES,
                                              CL_QUEUE_PROFILING_ENABLE,
                                              CL_QUEUE_PRIORITY_KHR,
                                              CL_QUEUE_PRIORITY_LOW_KHR,
                                              CL_QUEUE_THROTTLE_KHR,
                                              CL_QUEUE_THROTTLE_MED_KHR,
                                              0};
  const Queue made(create(EXTENSION(clCreateCommandQueueWithPropertiesKHR), context, device, list.data()));
  EXPECT_EQ(infoList<cl_queue_properties>(clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES_ARRAY), list);
  EXPECT_EQ(info<cl_context>(clGetCommandQueueInfo, made, CL_QUEUE_CONTEXT), context);

  cl_command_queue_properties old = 0;
  EXPECT_CL_SUCCESS(clSetCommandQueueProperty(made, outOfOrder, CL_TRUE, &old));
  EXPECT_EQ(old, CL_QUEUE_PROFILING_ENABLE);
  EXPECT_EQ(info<cl_command_queue_properties>(clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES), old | outOfOrder);
}

TEST_F(Queues, RefuseWrongProperties) {
  for (const std::vector<cl_queue_properties>& list : {std::vector<cl_queue_properties>{0x7777, 1, 0},
                                                       {CL_QUEUE_PROPERTIES, 1 << 20, 0},
                                                       {CL_QUEUE_PROPERTIES, 0, CL_QUEUE_PROPERTIES, 0, 0},
                                                       {CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE, 0},
                                                       {CL_QUEUE_SIZE, 4096, 0},
                                                       {CL_QUEUE_PRIORITY_KHR, 3, 0}})
    EXPECT_CL_ERROR(errorOf(clCreateCommandQueueWithProperties, context, device, list.data()), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(clCreateCommandQueue, context, nullptr, 0), CL_INVALID_DEVICE);
}

TEST_F(Queues, ProgressWithNobodyWaiting) {
  for (int round = 0; round < 3; ++round) {
    std::atomic<bool> ran = false;
    enqueueCall(queue, [&] { ran = true; });
    waitUntil([&] { return ran.load(); });
  }
}

TEST_F(Queues, DoNotHoldEachOtherUp) {
  std::atomic<bool> released = false;
  enqueueCall(queue, [&] { waitUntil([&] { return released.load(); }); });
  const Queue other = makeQueue();
  enqueueCall(other, [] {});
  EXPECT_CL_SUCCESS(clFinish(other));
  enqueueCall(other, [&] { released = true; });
  EXPECT_CL_SUCCESS(clFinish(queue));
}

TEST_F(Queues, OutOfOrderCommandsPassABlockedOneButNotABarrier) {
  const Queue loose = makeQueue(outOfOrder);
  const Event gate = userEvent();
  const Event blocked = enqueueCall(loose, [] {}, {gate});
  EXPECT_CL_SUCCESS(clWaitForEvents(1, enqueueCall(loose, [] {}).address()));

  Event marker;
  check(clEnqueueMarker(loose, marker.out()));
  EXPECT_CL_SUCCESS(clWaitForEvents(1, enqueueCall(loose, [] {}).address()));
  check(clEnqueueBarrier(loose));
  const Event behind = enqueueCall(loose, [&] { EXPECT_EQ(statusOf(blocked), CL_COMPLETE); });
  EXPECT_GT(statusOf(marker), CL_RUNNING);
  EXPECT_GT(statusOf(behind), CL_RUNNING);

  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_CL_SUCCESS(clFinish(loose));
  EXPECT_EQ(statusOf(behind), CL_COMPLETE);
}

TEST_F(Queues, OutliveTheApplicationsLastReferenceToTheContext) {
  std::vector<int> calls;
  check(clSetContextDestructorCallback(
      context, [](cl_context, void* to) { static_cast<std::vector<int>*>(to)->push_back(1); }, &calls));
  check(clSetContextDestructorCallback(
      context, [](cl_context, void* to) { static_cast<std::vector<int>*>(to)->push_back(2); }, &calls));
  const cl_context handle = context;
  context.reset();
  EXPECT_CL_ERROR(clReleaseContext(handle), CL_INVALID_CONTEXT);
  EXPECT_CL_SUCCESS(clRetainContext(handle));
  EXPECT_CL_SUCCESS(clReleaseContext(handle));
  EXPECT_TRUE(calls.empty());
  queue.reset();
  EXPECT_EQ(calls, (std::vector{2, 1}));
}

TEST_F(Queues, NativeKernelsGetAddressesForBuffers) {
  const auto buffer = makeBuffer<int>({1, 2});
  struct Arguments {
    int added;
    void* data;
  } arguments{5, buffer.get()};
  const void* place = &arguments.data;
  const auto add = [](void* copy) {
    const auto [added, data] = *static_cast<Arguments*>(copy);
    static_cast<int*>(data)[1] += added;
  };
  check(clEnqueueNativeKernel(queue, add, &arguments, sizeof arguments, 1, buffer.address(), &place, 0, nullptr,
                              nullptr));
  EXPECT_EQ(read(buffer), (std::vector{1, 7}));
  place = &arguments + 1;
  EXPECT_CL_ERROR(
      clEnqueueNativeKernel(queue, add, &arguments, sizeof arguments, 1, buffer.address(), &place, 0, nullptr, nullptr),
      CL_INVALID_VALUE);
}

/// A random graph over several queues. Each command checks, as it runs, that all it must follow has run.
class RandomGraph {
 public:
  RandomGraph(const RuntimeTest& test, unsigned seed) : test_(test), random_(seed) {
    for (const auto flags : {cl_command_queue_properties{0}, cl_command_queue_properties{0}, outOfOrder, outOfOrder})
      lanes_.push_back({test.makeQueue(flags), flags == 0});
  }

  void run(size_t length) {
    steps_ = std::vector<Step>(length);
    for (size_t index = 0; index < length; ++index) add(index);
    openGates();
    for (const Lane& lane : lanes_) check(clFinish(lane.queue));
    for (const Step& step : steps_) EXPECT_EQ(statusOf(step.event), CL_COMPLETE);
  }

 private:
  struct Step {
    Event event;
    std::vector<size_t> after;
  };
  struct Lane {
    Queue queue;
    bool inOrder;
    std::vector<size_t> steps;
    std::vector<size_t> barrier;
  };

  void openGates() {
    for (const size_t gate : std::exchange(gates_, {})) check(clSetUserEventStatus(steps_[gate].event, CL_COMPLETE));
  }

  void expectEnded(size_t index) const {
    for (const size_t earlier : steps_[index].after) EXPECT_EQ(statusOf(steps_[earlier].event), CL_COMPLETE);
  }

  void add(size_t index) {
    Step& step = steps_[index];
    const unsigned kind = random_() % 12;
    if (index == 0 || kind == 0) {
      step.event = test_.userEvent();
      return gates_.push_back(index);
    }
    std::vector<cl_event> waits;
    for (unsigned count = random_() % 3; count > 0; --count)
      waits.push_back(steps_[step.after.emplace_back(index - 1 - random_() % std::min<size_t>(index, 10))].event);

    Lane& lane = lanes_[random_() % lanes_.size()];
    const bool isMarker = kind <= 3;
    const auto& implied = lane.inOrder || (isMarker && waits.empty()) ? lane.steps : lane.barrier;
    step.after.insert(step.after.end(), implied.end() - std::min<size_t>(implied.size(), 8), implied.end());
    lane.steps.push_back(index);
    if (kind == 1) lane.barrier.push_back(index);

    if (isMarker) {
      const auto enqueue = kind == 1 ? clEnqueueBarrierWithWaitList : clEnqueueMarkerWithWaitList;
      check(enqueue(lane.queue, waits.size(), waits.empty() ? nullptr : waits.data(), step.event.out()));
      if (statusOf(step.event) == CL_COMPLETE) expectEnded(index);
    } else {
      step.event = RuntimeTest::enqueueCall(lane.queue, [this, index] { expectEnded(index); }, waits);
    }
    if (random_() % 16 == 0) {
      openGates();
      check(clWaitForEvents(1, step.event.address()));
      expectEnded(index);
    }
  }

  const RuntimeTest& test_;
  std::mt19937 random_;
  std::vector<Lane> lanes_;
  std::vector<Step> steps_;
  std::vector<size_t> gates_;
};

TEST_F(Queues, RandomGraphsKeepEveryOrderWhileOtherThreadsRunTheirs) {
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (unsigned seed = 0; seed < 4; ++seed) threads.emplace_back([this, seed] { RandomGraph(*this, seed).run(3000); });
}

}  // namespace
}  // namespace weft::test
