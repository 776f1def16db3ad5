// What each rank checks of itself. mpirun starts these tests, one to a process.
#include <gmock/gmock.h>
#include <unistd.h>

#include <numeric>

#include "tests/support/fixture.h"
#include "tests/support/threads.h"
#include "tests/support/workers.h"

namespace weft::test {
namespace {

/// The launch is large enough to be shared among threads.
void expectResult() {
  const Session session;
  std::vector<int> expected(1 << 22);
  std::iota(expected.begin(), expected.end(), 0);
  const auto out = session.makeBuffer<int>(expected.size());
  const auto kernel =
      session.buildKernel("kernel void k(global int* out) { out[get_global_id(0)] = get_global_id(0); }");
  session.run(kernel, {{out.count}}, out);
  EXPECT_TRUE(session.read(out) == expected);
}

TEST(Rank, GetsTheResult) { expectResult(); }

TEST(Rank, StartsNoCompiler) {
  adoptWorkers();
  expectResult();
  EXPECT_THAT(children(), testing::IsEmpty());
}

TEST(BoundRank, KeepsItsThreadsAndItsCompilerOnItsCpu) {
  const std::set<int> own = cpusOf(getpid());
  ASSERT_EQ(own.size(), 1);
  setenv("WEFT_CACHE_SIZE", "0", 1);
  adoptWorkers();
  expectResult();

  cl_uint computeUnits = 0;
  check(clGetDeviceInfo(Session().device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof computeUnits, &computeUnits, nullptr));
  EXPECT_EQ(computeUnits, 1);

  std::vector<pid_t> started = children();
  ASSERT_FALSE(started.empty());
  for (const pid_t thread : threadsNamed(""))
    if (thread != getpid()) started.push_back(thread);
  ASSERT_GT(started.size(), children().size());
  for (const pid_t each : started) EXPECT_EQ(cpusOf(each), own);
}

}  // namespace
}  // namespace weft::test
