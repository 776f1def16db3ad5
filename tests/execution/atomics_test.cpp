// Atomics whose updates the compiler combines, or gives to a copy of the buffer for each thread.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/fixture.h"
#include "weft/cl_extensions.h"

namespace weft::test {
namespace {

using Tallies = DeviceTest;
using FloatSums = DeviceTest;
using LocalCounters = DeviceTest;

constexpr size_t manyItems = 100'000;

TEST_F(Tallies, FoldIntoWhatTheBuffersHeld) {
  const Kernel kernel = buildKernel(R"(
    kernel void k(global int* sums, global int* lows, global ulong* highs, global uint* bits) {
      int id = get_global_id(0), bin = id % 3;
      atomic_add(sums + bin, 3), atomic_dec(sums + bin);
      atomic_min(lows + bin, 50 - id);
      atom_max(highs + bin, (ulong)id << 47);
      if (id == 77) atomic_and(bits, ~4u);
    })");
  const auto sums = makeBuffer<int>({1, 2, 3, 4});
  const auto lows = makeBuffer<int>({0, -1'000'000, 0, 7});
  const auto highs = makeBuffer<cl_ulong>({0, 0, ~0ul, 9});
  const auto bits = makeBuffer<cl_uint>({13, 13});
  run(kernel, {{manyItems}}, sums, lows, highs, bits);
  run(kernel, {{manyItems}}, sums, lows, highs, bits);
  EXPECT_EQ(read(sums), (std::vector{1 + 4 * 33'334, 2 + 4 * 33'333, 3 + 4 * 33'333, 4}));
  EXPECT_EQ(read(lows), (std::vector{50 - 99'999, -1'000'000, 50 - 99'998, 7}));
  EXPECT_EQ(read(highs), (std::vector{99'999ul << 47, 99'997ul << 47, ~0ul, 9ul}));
  EXPECT_EQ(read(bits), (std::vector{9u, 13u}));
}

TEST_F(Tallies, AreSharedIfAnotherArgumentReachesThem) {
  const Kernel kernel = buildKernel(R"(
    kernel void k(global int* counter, global int* same, global int* seen) {
      atomic_inc(counter);
      seen[get_global_id(0)] = atomic_or(same, 0) > 0;
    })");
  const auto counter = makeBuffer<int>({0});
  const auto seen = makeBuffer<int>(manyItems);
  run(kernel, {{manyItems}}, counter, counter, seen);
  EXPECT_EQ(read(counter)[0], manyItems);
  EXPECT_EQ(read(seen), std::vector(manyItems, 1));
}

TEST_F(Tallies, AreSharedIfTheyHaveADeviceAddress) {
  const cl_mem_properties properties[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
  int zero = 0;
  const Memory counter(
      create(clCreateBufferWithProperties, context, properties, CL_MEM_COPY_HOST_PTR, sizeof zero, &zero));
  cl_ulong address = 0;
  ASSERT_CL_SUCCESS(clGetMemObjectInfo(counter, CL_MEM_DEVICE_ADDRESS_EXT, sizeof address, &address, nullptr));
  const auto seen = makeBuffer<int>(manyItems);
  run(buildKernel(R"(
    kernel void k(global int* counter, ulong same, global int* seen) {
      atomic_inc(counter);
      mem_fence(CLK_GLOBAL_MEM_FENCE);
      seen[get_global_id(0)] = atomic_or((global int*)same, 0) > 0;
    })"),
      {{manyItems}}, counter, address, seen);
  EXPECT_EQ(read(seen), std::vector(manyItems, 1));
}

TEST_F(LocalCounters, GiveEachUpdateARankOfItsOwn) {
  constexpr size_t items = 128;
  constexpr int bins = 5;
  const Kernel kernel = buildKernel(R"(
    kernel void k(global int* bins, global int* ranks) {
      local int counts[128];
      int id = get_local_id(0);
      counts[id] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      ranks[id] = atomic_inc(counts + bins[id]) * 5 + bins[id];
    })");
  std::vector<int> places(items);
  std::iota(places.begin(), places.end(), 0);
  std::vector<int> chosen(items);
  std::ranges::transform(places, chosen.begin(), [](int place) { return place % bins; });
  const auto ranks = makeBuffer<int>(items);
  run(kernel, {{items}, {items}}, makeBuffer<int>(chosen), ranks);
  std::vector<int> found = read(ranks);
  for (size_t item = 0; item < items; ++item) EXPECT_EQ(found[item] % bins, chosen[item]);
  std::ranges::sort(found);
  EXPECT_EQ(found, places);
}

TEST_F(FloatSums, LeaveOtherReadsBeforeTheUpdate) {
  const auto values = makeBuffer<float>({5, 0});
  run(buildKernel(R"(
    kernel void k(global float* a) {
      float before;
      uint old;
      do {
        before = *a, old = *(volatile global uint*)a;
      } while (atomic_cmpxchg((volatile global uint*)a, old, as_uint(as_float(old) + 1)) != old);
      a[1] = before;
    })"),
      {{1}}, values);
  EXPECT_EQ(read(values), (std::vector<float>{6, 5}));
}

TEST_F(Tallies, OfTwoQueuesAddUp) {
  const Kernel kernel = buildKernel("kernel void k(global int* n) { atomic_inc(n + get_global_id(0) % 2); }");
  const auto counts = makeBuffer<int>({0, 0});
  setArguments(kernel, counts);
  const Queue other = makeQueue();
  for (int round = 0; round < 20; round++)
    for (cl_command_queue each : {cl_command_queue{queue}, cl_command_queue{other}})
      ASSERT_CL_SUCCESS(clEnqueueNDRangeKernel(each, kernel, 1, nullptr, &manyItems, nullptr, 0, nullptr, nullptr));
  ASSERT_CL_SUCCESS(clFinish(other));
  EXPECT_EQ(read(counts), std::vector<int>(2, 20 * manyItems));
}

TEST_F(FloatSums, ByCompareExchangeGiveEachWorkItemItsOwnOldValue) {
  const Kernel kernel = buildKernel(R"(
    float add(volatile global float* total, float amount) {
      union { uint bits; float value; } before, after;
      do {
        before.value = *total;
        after.value = before.value + amount;
      } while (atomic_cmpxchg((volatile global uint*)total, before.bits, after.bits) != before.bits);
      return before.value;
    }
    kernel void k(global float* totals, global float* tickets) {
      int id = get_global_id(0);
      if (id % 3 == 1) tickets[id / 3] = add(totals, 1);
      add(totals + 1 + id % 2, id % 2 ? 0.5f : -0.0f);
    })");
  const auto totals = makeBuffer<float>({0, -0.0f, 1});
  const auto tickets = makeBuffer<float>(2000);
  run(kernel, {{6000}}, totals, tickets);
  EXPECT_EQ(read(totals), (std::vector<float>{2000, 0, 1501}));
  EXPECT_TRUE(std::signbit(read(totals)[1]));
  std::vector<float> drawn = read(tickets);
  std::vector<float> wanted(drawn.size());
  std::ranges::sort(drawn);
  std::iota(wanted.begin(), wanted.end(), 0);
  EXPECT_EQ(drawn, wanted);
}

}  // namespace
}  // namespace weft::test
