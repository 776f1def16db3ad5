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

// The rows begin at every place within a cache line.
TEST_F(Variants, WriteEverythingInALaunchThatOutgrowsTheCaches) {
  const Kernel kernel = buildKernel(R"(
    kernel void k(global uint* words, global uint4* groups, int width) {
      int x = get_global_id(0), i = get_global_id(1) * width + x;
      if (x >= width) return;
      words[i] = i;
      groups[i] = (uint4)(4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3);
    })");
  constexpr size_t width = 4001, height = 2048;
  std::vector<cl_uint> counting(4 * width * height);
  const auto words = makeBuffer(std::vector<cl_uint>(width * height));
  const auto groups = makeBuffer(counting);
  run(kernel, {{4096, height}}, words, groups, int{width});
  std::iota(counting.begin(), counting.end(), 0);
  EXPECT_TRUE(read(groups) == counting);
  counting.resize(width * height);
  EXPECT_TRUE(read(words) == counting);
}

TEST_F(Variants, KeepAnInnerClampThatTheRowShares) {
  const auto sums = makeBuffer(std::vector<int>(64 * 128));
  run(buildKernel(R"(
    kernel void k(global int* sums, int height, int count) {
      int x = get_global_id(0), y = get_global_id(1), sum = 0;
      for (int i = 0; i < count; i++) sum += min(min(y + i, height), x);
      sums[y * 64 + x] = sum;
    })"),
      {{64, 128}}, sums, 3, 2);
  std::vector<int> wanted;
  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 64; x++) wanted.push_back(std::min({y, 3, x}) + std::min({y + 1, 3, x}));
  EXPECT_EQ(read(sums), wanted);
}

TEST_F(Variants, AgreeOnCastsThatAreOutOfRange) {
  // Groups of one are never vectorized.
  const Kernel kernel = buildKernel(R"(
    __attribute__((used)) kernel void k(global const float* in, global uint2* out) {
      size_t i = get_group_id(0) * get_local_size(0) + get_local_id(0);
      out[i] = (uint2)((uchar)in[i], (uint)in[i]);
    })");
  const auto in = makeBuffer<float>({300, -1, 70000, 5e9, -5e9, 3e9, 12, -300});
  const auto scalar = makeBuffer(std::vector<cl_uint>(16));
  const auto vector = makeBuffer(std::vector<cl_uint>(16));
  run(kernel, {{8}, {1}}, in, scalar);
  run(kernel, {{8}, {8}}, in, vector);
  EXPECT_EQ(read(scalar), read(vector));
  EXPECT_EQ(read(vector)[11], 3000000000u);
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
