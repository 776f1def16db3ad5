#include <numeric>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using Variants = DeviceTest;

// Small launches start on a draft and large ones do not, and either may be replaced while the launches go on.
TEST_F(Variants, AgreeAsLaunchesGrowAndRepeat) {
  const Kernel kernel = buildKernel(R"(
    kernel void k(global uint* values, int rounds) {
      uint value = get_global_id(0);
      for (int round = 0; round < rounds; round++) value = value * 1664525 + round;
      values[get_global_id(0)] = value;
    })");
  constexpr int rounds = 2000;
  std::vector<cl_uint> wanted(3001);
  std::iota(wanted.begin(), wanted.end(), 0);
  for (cl_uint& value : wanted)
    for (int round = 0; round < rounds; round++) value = value * 1664525 + round;

  for (const size_t count : {1000, 3001, 7})
    for (int repeat = 0; repeat < 100; repeat++) {
      const auto values = makeBuffer(std::vector<cl_uint>(count));
      run(kernel, {{count}}, values, rounds);
      ASSERT_EQ(read(values), std::vector(wanted.begin(), wanted.begin() + count));
    }
}

TEST_F(Variants, AProgramMayUseTheEntryPointsName) {
  const auto values = makeBuffer<int>({2, 0, 1});
  run(buildKernel(R"(
    constant int weft_kernel[] = {10, 20, 35};
    kernel void k(global int* a) { a[get_global_id(0)] = weft_kernel[a[get_global_id(0)]]; })"),
      {{3}}, values);
  EXPECT_EQ(read(values), (std::vector{35, 10, 20}));
}

}  // namespace
}  // namespace weft::test
