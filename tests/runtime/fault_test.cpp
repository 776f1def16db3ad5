// Kernels that go wrong.
#include <cfenv>
#include <csignal>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

class Faults : public RuntimeTest {
 protected:
  Faults() {
    const auto listen = [](const char* text, const void*, size_t, void* heard) {
      *static_cast<std::string*>(heard) = text;
    };
    context = Context(create(clCreateContext, nullptr, 1, &device, +listen, static_cast<void*>(&message)));
    queue = makeQueue();
    stray = buildKernel("kernel void stray(global int* a) { a[get_global_id(0)] = 1; }");
    setArguments(stray, cl_mem{});
  }

  std::string message;
  Kernel stray;
};

TEST_F(Faults, EndTheCommandAndNameTheKernel) {
  for (const size_t items : {1, 1, 1 << 20, 1 << 20}) {
    message.clear();
    const Event event = enqueue(stray, {{items}});
    EXPECT_CL_ERROR(clWaitForEvents(1, event.address()), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_CL_ERROR(statusOf(event), CL_OUT_OF_RESOURCES);
    EXPECT_CONTAINS(message, "kernel stray accessed invalid memory");
  }
  const auto data = makeBuffer<int>(2);
  run(stray, {{2}}, data);
  EXPECT_EQ(read(data), (std::vector{1, 1}));
}

TEST_F(Faults, ThatNobodySawFailTheNextBlockingCall) {
  const size_t one = 1;
  for (int round = 0; round < 2; ++round) {
    check(clEnqueueNDRangeKernel(queue, stray, 1, nullptr, &one, nullptr, 0, nullptr, nullptr));
    EXPECT_CL_ERROR(clFinish(queue), CL_OUT_OF_RESOURCES);
    EXPECT_CL_SUCCESS(clFinish(queue));
    enqueue(stray, {{1}});
    EXPECT_CL_ERROR(clFinish(queue), CL_OUT_OF_RESOURCES);
  }
}

TEST_F(Faults, LeaveTheCallersFloatControlsAsTheyWere) {
  const Kernel sum = buildKernel("kernel void k(global float* a, float tiny) { a[0] += tiny; }");
  const auto data = makeBuffer<float>({1});
  std::fesetround(FE_UPWARD);
  for (int round = 0; round < 3; ++round) {
    run(sum, {{1}}, data, 0x1p-30F);
    EXPECT_NE(clWaitForEvents(1, enqueue(stray, {{1}}).address()), CL_SUCCESS);
  }
  const volatile float tiny = 0x1p-30F;
  EXPECT_GT(1 + tiny, 1.0F);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(read(data), std::vector{1.0F});
}

TEST_F(Faults, AreNotLostIfTheirEventIsReleasedJustAsItEnds) {
  for (int round = 0; round < 300; ++round) {
    const Event gate = userEvent();
    check(clEnqueueBarrierWithWaitList(queue, 1, gate.address(), nullptr));
    Event event = enqueue(stray, {{1}});
    Event next;
    check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, next.out()));
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    while (statusOf(next) != CL_COMPLETE) std::this_thread::yield();
    event.reset();
    ASSERT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES) << round;
  }
}

TEST_F(Faults, FailTheCommandsThatDependOnThemAndNoOthers) {
  const Event failed = enqueue(stray, {{1}});
  const auto data = makeBuffer<int>(2);
  const int one = 1;
  Event dependent;
  check(clEnqueueWriteBuffer(queue, data, CL_FALSE, 0, sizeof one, &one, 1, failed.address(), dependent.out()));
  check(clEnqueueWriteBuffer(queue, data, CL_FALSE, sizeof one, sizeof one, &one, 0, nullptr, nullptr));
  EXPECT_CL_ERROR(clFinish(queue), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(read(data), (std::vector{0, 1}));
  EXPECT_CL_ERROR(statusOf(dependent), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

TEST_F(Faults, OfEveryKindAreNamed) {
  const auto data = makeBuffer<int>(64);
  const std::pair<std::string, std::string> kinds[] = {
      {"if (get_local_id(0) < 7) { barrier(CLK_LOCAL_MEM_FENCE); *a = 1; } barrier(CLK_GLOBAL_MEM_FENCE);",
       "kernel k has a barrier that only part of a work-group reached"},
      {"if (*a == 0) __builtin_trap();", "kernel k reached a trap"},
      {"a[1L << 52] = 1;", "kernel k accessed invalid memory"},
      {"printf(\"%s\", (constant char*)(long)(*a + 16));", "kernel k accessed invalid memory at 0x10"},
      {"volatile char small[64]; for (long i = *a;; i -= 512) small[i] = 1;", "kernel k overflowed its stack"},
      {"volatile char huge[1L << 42]; huge[*a] = 1;", "more memory than the machine has"}};
  for (const auto& [body, reason] : kinds) {
    const Kernel kernel = buildKernel("kernel void k(global int* a) {" + body + "}");
    EXPECT_ANY_THROW(run(kernel, {{64}, {64}}, data)) << body;
    EXPECT_CONTAINS(message, reason);
    check(clEnqueueFillBuffer(queue, data, "", 1, 0, sizeof(int), 0, nullptr, nullptr));
  }
}

TEST_F(Faults, AreContainedInAThreadThatBlocksEverySignal) {
  const auto data = makeBuffer<int>(1);
  std::thread([&] {
    sigset_t blocked;
    sigfillset(&blocked);
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
    for (int round = 0; round < 10; ++round) {
      EXPECT_NO_THROW(run(stray, {{1}}, data));
      EXPECT_ANY_THROW(run(stray, {{1}}, cl_mem{}));
    }
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    EXPECT_TRUE(sigismember(&blocked, SIGSEGV));
  }).join();
}

}  // namespace
}  // namespace weft::test
