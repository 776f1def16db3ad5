#include <atomic>

#include "tests/runtime/process_test.h"
#include "tests/support/child_process.h"

namespace weft::test {
namespace {

using ForkedChild = RuntimeTest;

TEST_F(ForkedChild, ComputesWithNewObjectsAndWithItsParents) {
  const Kernel kernel = buildKernel(increment);
  const auto data = makeBuffer<int>(1 << 20);
  run(kernel, {{data.count}}, data);
  inChild([&] {
    EXPECT_TRUE(computes());
    run(kernel, {{data.count}}, data);
    EXPECT_EQ(read(data), std::vector(data.count, 2));
  });
  EXPECT_EQ(read(data), std::vector(data.count, 1));
  EXPECT_TRUE(computes());
}

TEST_F(ForkedChild, FindsThatItsParentsUnfinishedCommandsFail) {
  std::atomic<bool> began = false, mayEnd = false;
  const Event running = enqueueCall(queue, [&] {
    began = true;
    waitUntil([&] { return mayEnd.load(); });
  });
  const Event gate = userEvent();
  int runs = 0;
  const Event waiting = enqueueCall(queue, [&] { ++runs; }, {gate});
  waitUntil([&] { return began.load(); });

  inChild([&] { EXPECT_CL_ERROR(clFinish(queue), CL_OUT_OF_RESOURCES); });
  inChild([&] { EXPECT_EQ(statusOf(running), CL_OUT_OF_RESOURCES); });
  inChild([&] { EXPECT_NE(clWaitForEvents(1, enqueueCall(makeQueue(), [] {}, {running}).address()), CL_SUCCESS); });
  inChild([&] {
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_NE(clWaitForEvents(1, waiting.address()), CL_SUCCESS);
    EXPECT_CL_SUCCESS(clWaitForEvents(1, enqueueCall(queue, [&] { runs += 10; }).address()));
    EXPECT_EQ(runs, 10);
  });

  mayEnd = true;
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_CL_SUCCESS(clFinish(queue));
  EXPECT_EQ(runs, 1);
}

TEST_F(ForkedChild, CompilesAgainWhatItsParentWasCompiling) {
  // No earlier run has left the code of this source in the cache.
  const Kernel kernel =
      buildKernel("kernel void k(global long* a) { *a = VALUE; }", "-D VALUE=" + std::to_string(std::time(nullptr)));
  const auto data = makeBuffer<cl_long>(1);
  setArguments(kernel, data);
  const Event first = enqueue(kernel, {{1}});
  inChild([&] {
    queue = makeQueue();
    run(kernel, {{1}}, data);
    EXPECT_NE(read(data)[0], 0);
  });
  EXPECT_CL_SUCCESS(clWaitForEvents(1, first.address()));
}

}  // namespace
}  // namespace weft::test
