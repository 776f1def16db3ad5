// The driver as a guest in the application's process.
#include "tests/runtime/process_test.h"

#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "tests/support/child_process.h"

namespace weft::test {
namespace {

void touchForbiddenPage() {
  *static_cast<volatile char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
}

TEST_F(Process, ItsOwnFaultsReachItsHandlerOrEndIt) {
  EXPECT_EXIT((std::signal(SIGSEGV, [](int) { _exit(7); }), computes(), touchForbiddenPage()),
              testing::ExitedWithCode(7), "");
  EXPECT_EXIT((std::signal(SIGSEGV, SIG_DFL), computes(), touchForbiddenPage()), testing::KilledBySignal(SIGSEGV), "");
}

TEST_F(Process, ExitHandlersCompute) {
  EXPECT_EXIT((std::atexit([] { _exit(computes() ? 7 : 1); }), computes(), std::exit(0)), testing::ExitedWithCode(7),
              "");
}

TEST_F(Process, ExitDoesNotWaitForAKernel) {
  const auto startEndlessKernel = [] {
    const Session session;
    const Kernel endless = session.buildKernel("kernel void k(volatile global int* a) { while (*a == 0); }");
    const auto data = session.makeBuffer<int>(1);
    setArguments(endless, data);
    for (int count = 0; count < 100; ++count) session.enqueue(endless, {{1}});
    const Event last = session.enqueue(endless, {{1}});
    return statusOf(last) == CL_SUBMITTED;
  };
  EXPECT_IN_NEW_PROCESS(startEndlessKernel());
}

TEST_F(Process, ASignalThatItBlocksLandsOnNoThreadOfTheDriver) {
  const auto staysPending = [] {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    const bool before = computes();
    pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
    kill(getpid(), SIGTERM);
    constexpr timespec noWait{};
    return before && computes() && sigtimedwait(&awaited, nullptr, &noWait) == SIGTERM;
  };
  EXPECT_IN_NEW_PROCESS(staysPending());
}

TEST_F(Process, ItsSignalsInterruptNoBuild) {
  const auto interruptOften = [] {
    struct sigaction withoutRestart{};
    withoutRestart.sa_handler = [](int) {};
    sigaction(SIGALRM, &withoutRestart, nullptr);
    ualarm(500, 500);
    return setenv("WEFT_CACHE_SIZE", "0", 1) == 0;
  };
  EXPECT_IN_NEW_PROCESS(interruptOften() && computes());
}

TEST_F(Process, AThreadWithASmallStackComputes) {
  const auto work = [](void* computed) -> void* {
    *static_cast<bool*>(computed) = computes(R"(
        kernel void k(global int* a) {
          volatile int table[1 << 16];
          table[a[get_global_id(0)]] = 1;
          a[get_global_id(0)] = table[0];
        })");
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 128 << 10);
  pthread_t thread;
  bool computed = false;
  ASSERT_EQ(pthread_create(&thread, &attributes, work, &computed), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  EXPECT_TRUE(computed);
}

constexpr char chatty[] = R"(
    kernel void k(global int* a) {
      a[get_global_id(0)] += 1;
      if (get_global_id(0) == 0) printf("%.1f\n", 1.5f);
    })";

TEST_F(Process, ItsStandardStreamsMayBeClosedOrBroken) {
  const auto breakOutput = [] {
    int ends[2];
    return pipe(ends) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0 && close(ends[0]) == 0;
  };
  EXPECT_IN_NEW_PROCESS(setenv("WEFT_CACHE_SIZE", "0", 1) == 0 && close(0) + close(1) + close(2) == 0 &&
                        computes(chatty));
  EXPECT_IN_NEW_PROCESS(breakOutput() && computes(chatty) && computes(chatty));
}

TEST_F(Process, ItsLocaleChangesNoNumber) {
  const auto printsPoints = [] {
    setenv("LOCPATH", WEFT_TEST_LOCALES, 1);
    if (!std::setlocale(LC_NUMERIC, "comma")) return false;
    testing::internal::CaptureStdout();
    return computes(chatty) && testing::internal::GetCapturedStdout() == "1.5\n" && std::to_string(1.5) == "1,500000";
  };
  EXPECT_IN_NEW_PROCESS(printsPoints());
}

TEST_F(Process, NeedsNoHomeAndNoEnvironment) {
  const auto keepOnlyTheDriversName = [] {
    const std::string vendors = std::getenv("OCL_ICD_VENDORS");
    return clearenv() == 0 && setenv("OCL_ICD_VENDORS", vendors.c_str(), 1) == 0;
  };
  EXPECT_IN_NEW_PROCESS(keepOnlyTheDriversName() && computes());
}

cl_uint computeUnits() { return info<cl_uint>(clGetDeviceInfo, Session().device, CL_DEVICE_MAX_COMPUTE_UNITS); }

bool pinToOneCpu() {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  // An emulator has threads of its own in the process.
  return std::ranges::all_of(std::filesystem::directory_iterator("/proc/self/task"), [&](const auto& thread) {
    return sched_setaffinity(std::stoi(thread.path().filename()), sizeof one, &one) == 0;
  });
}

TEST_F(Process, ItsAffinityMaskOrASettingDecidesTheComputeUnits) {
  EXPECT_IN_NEW_PROCESS(unsetenv("WEFT_THREADS") == 0 && pinToOneCpu() && computeUnits() == 1);
  EXPECT_IN_NEW_PROCESS(setenv("WEFT_THREADS", "5", 1) == 0 && computeUnits() == 5 && computes());
}

TEST_F(Process, ItsControlGroupDecidesTheComputeUnitsAndTheMemory) {
  if (!canMountPrivately()) GTEST_SKIP() << "the system allows no user namespace";
  const auto pretendToBeLimited = [] {
    mountPrivately("/sys/fs/cgroup");
    std::ofstream("/sys/fs/cgroup/cpu.max") << "50000 100000\n";
    std::ofstream("/sys/fs/cgroup/memory.max") << (1 << 30) << "\n";
    return unsetenv("WEFT_THREADS") == 0;
  };
  EXPECT_IN_NEW_PROCESS(pretendToBeLimited() && computeUnits() == 1 && computes() &&
                        info<cl_ulong>(clGetDeviceInfo, Session().device, CL_DEVICE_GLOBAL_MEM_SIZE) == 1 << 30);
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
