// The CPUs, memory and processes that the driver takes, and gives back.
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <fstream>
#include <future>

#include "tests/runtime/process_test.h"
#include "tests/support/threads.h"
#include "tests/support/workers.h"

namespace weft::test {
namespace {

bool compilesAnew() { return setenv("WEFT_CACHE_SIZE", "0", 1) == 0; }

TEST_F(Process, APinnedThreadConfinesNeitherTheDriverNorTheCompiler) {
  const auto usesAllCpus = [] {
    const std::set<int> all = cpusOf(0);
    std::promise<void> end;
    const std::jthread unpinned([ended = end.get_future()] { ended.wait(); });
    cpu_set_t one[8]{};
    CPU_SET_S(sched_getcpu(), sizeof one, one);
    sched_setaffinity(0, sizeof one, one);
    adoptWorkers();
    const bool computed = computes();
    std::vector<pid_t> started = children();
    const size_t workers = started.size();
    for (const pid_t thread : threadsNamed(""))
      if (thread != getpid()) started.push_back(thread);
    const bool areFree = std::ranges::all_of(started, [&](pid_t each) { return cpusOf(each) == all; });
    end.set_value();
    return computed && workers > 0 && areFree && cpusOf(0).size() == 1;
  };
  EXPECT_IN_NEW_PROCESS(compilesAnew() && usesAllCpus());
}

TEST_F(Process, MayForbidWritableMemoryToBecomeCode) {
  constexpr int setPolicy = 65, getPolicy = 66, refuseExecGain = 1;  // PR_SET_MDWE and its kin.
  if (prctl(getPolicy, 0, 0, 0, 0) < 0) GTEST_SKIP() << "this needs Linux 6.3";
  EXPECT_IN_NEW_PROCESS(prctl(setPolicy, refuseExecGain, 0, 0, 0) == 0 && computes());
}

TEST_F(Process, MayWaitForAllTheOrphansThatItAdopts) {
  const auto waitsForWorkers = [] {
    int ended = 0;
    while (wait(nullptr) > 0) ++ended;
    return ended > 0;
  };
  EXPECT_IN_NEW_PROCESS((adoptWorkers(), compilesAnew() && computes() && waitsForWorkers() && computes()));
}

TEST_F(Process, CollectsNoZombiesIfItNeverWaits) {
  const auto replacesItsWorker = [] {
    const Session session;
    session.build(increment);
    siginfo_t ended{};
    waitid(P_ALL, 0, &ended, WEXITED | WNOWAIT);
    session.build(increment);
    return children().size() == 1 && children()[0] != ended.si_pid;
  };
  EXPECT_IN_NEW_PROCESS((adoptWorkers(), compilesAnew() && replacesItsWorker()));
}

size_t residentMebibytes() {
  size_t mapped = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * getpagesize() >> 20;
}

class Workspaces : public DeviceTest {
 protected:
  /// Has a table of so many ints for each work-item of the group.
  Kernel keeping(int count) const {
    return buildKernel(R"(
      kernel void k(global int* a) {
        int table[COUNT];
        for (int i = 0; i < COUNT; ++i) table[i] = i * a[0];
        barrier(CLK_GLOBAL_MEM_FENCE);
        a[get_global_id(0)] = table[a[get_global_id(0)]];
      })",
                       "-D COUNT=" + std::to_string(count));
  }

  void runGroup(const Kernel& kernel) const {
    run(kernel, {{data.count}, {data.count}}, data);
    EXPECT_EQ(read(data)[0], 0);
  }

  const Buffer<int> data = makeBuffer<int>(512);
  const Kernel large = keeping(1 << 15);  ///< Needs 64 MiB.
};

TEST_F(Workspaces, GoBackWhenIdleAndAreMadeAgain) {
  const size_t before = residentMebibytes();
  for (int round = 0; round < 2; ++round) {
    runGroup(large);
    waitUntil([&] { return residentMebibytes() < before + 16; });
  }
}

TEST_F(Workspaces, GoBackWhileSmallerKernelsRun) {
  const Kernel smaller = keeping(1 << 8);  // Still more than a thread keeps for good.
  const size_t before = residentMebibytes();
  runGroup(large);
  while (residentMebibytes() >= before + 24) runGroup(smaller);
}

}  // namespace
}  // namespace weft::test
