// The driver as a guest in the application's process.
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <cfenv>
#include <csignal>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

constexpr char increment[] = "kernel void k(global int* a) { a[get_global_id(0)] += 1; }";

/// Large enough to bring the device's other threads in.
bool computes() {
  const Session session;
  const auto data = session.makeBuffer<int>(1 << 20);
  session.run(session.buildKernel(increment), {{data.count}}, data);
  return session.read(data) == std::vector(data.count, 1);
}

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

/// Each of these runs its statement in a new process, in which the driver has not been used.
class Process : public testing::Test {
 protected:
  Process() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

#define EXPECT_IN_NEW_PROCESS(condition) EXPECT_EXIT(std::exit((condition) ? 0 : 1), testing::ExitedWithCode(0), "")

void touchForbiddenPage() {
  *static_cast<volatile char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
}

TEST_F(Process, ItsOwnFaultsReachItsHandlerOrEndIt) {
  EXPECT_EXIT((std::signal(SIGSEGV, [](int) { _exit(7); }), computes(), touchForbiddenPage()),
              testing::ExitedWithCode(7), "");
  EXPECT_EXIT((std::signal(SIGSEGV, SIG_DFL), computes(), touchForbiddenPage()), testing::KilledBySignal(SIGSEGV), "");
}

TEST_F(Process, AForkedChildComputes) {
  ASSERT_TRUE(computes());
  const pid_t child = fork();
  if (child == 0) _exit(computes() ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_TRUE(computes());
}

TEST_F(Process, ExitHandlersCompute) {
  EXPECT_EXIT((std::atexit([] { _exit(computes() ? 7 : 1); }), computes(), std::exit(0)), testing::ExitedWithCode(7),
              "");
}

cl_uint computeUnits() { return info<cl_uint>(clGetDeviceInfo, Session().device, CL_DEVICE_MAX_COMPUTE_UNITS); }

bool pinToOneCpu() {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  return sched_setaffinity(0, sizeof one, &one) == 0;
}

TEST_F(Process, ItsAffinityMaskOrASettingDecidesTheComputeUnits) {
  EXPECT_IN_NEW_PROCESS(unsetenv("WEFT_THREADS") == 0 && pinToOneCpu() && computeUnits() == 1);
  EXPECT_IN_NEW_PROCESS(setenv("WEFT_THREADS", "5", 1) == 0 && computeUnits() == 5 && computes());
}

TEST_F(Process, SettingsChangeTheDeviceTypeAndShowReasons) {
  EXPECT_IN_NEW_PROCESS(setenv("WEFT_DEVICE_TYPE", "gpu", 1) == 0 &&
                        info<cl_device_type>(clGetDeviceInfo, Session().device, CL_DEVICE_TYPE) == CL_DEVICE_TYPE_GPU);
  EXPECT_EXIT(
      (setenv("WEFT_LOG", "errors", 1), errorOf(clCreateBuffer, Session().context, 0, 0, nullptr), std::exit(0)),
      testing::ExitedWithCode(0), "weft: clCreateBuffer.*the size is zero");
}

}  // namespace
}  // namespace weft::test
