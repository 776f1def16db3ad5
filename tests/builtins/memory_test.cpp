#include <array>
#include <numeric>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using MemoryBuiltins = DeviceTest;

std::vector<int> counting(size_t count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

TEST_F(MemoryBuiltins, ThreeElementsLeaveTheFourthAlone) {
  const auto data = makeBuffer(counting(8));
  run(buildKernel("kernel void k(global int* p) { vstore3(-vload3(-1, p + 8), 0, p + 1); }"), {{1}}, data);
  EXPECT_EQ(read(data), (std::vector{0, -5, -6, -7, 4, 5, 6, 7}));
}

TEST_F(MemoryBuiltins, AlignedHalfTriplesTakeFourPlaces) {
  const auto out = makeBuffer<uint16_t>(12);
  run(buildKernel(R"(kernel void k(global half* out) {
        vstore_half3_rtp((float3)(1.0001f, -1.0001f, 1e9f), 1, out);
        vstorea_half3_rtz(vload_half3(1, out) * 1.0001f, 2, out);
      })"),
      {{1}}, out);
  EXPECT_EQ(read(out), (std::vector<uint16_t>{0, 0, 0, 0x3c01, 0xbc00, 0x7c00, 0, 0, 0x3c01, 0xbc00, 0x7c00, 0}));
}

TEST_F(MemoryBuiltins, AsyncCopiesReachEveryWorkItem) {
  const auto out = makeBuffer<int>(40);
  run(buildKernel(R"(kernel void k(global int* in, global int* out) {
        local int tile[20];
        event_t event = async_work_group_strided_copy(tile, in + get_group_id(0), 20, 2, 0);
        wait_group_events(1, &event);
        tile[19 - get_local_id(0)] *= 3;
        barrier(CLK_LOCAL_MEM_FENCE);
        event = async_work_group_copy(out + 20 * get_group_id(0), tile, 20, 0);
        wait_group_events(1, &event);
      })"),
      {{40}, {20}}, makeBuffer(counting(40)), out);
  const std::vector<int> values = read(out);
  for (int i = 0; i < 40; ++i) EXPECT_EQ(values[i], 3 * (i % 20 * 2 + i / 20)) << i;
}

TEST_F(MemoryBuiltins, BoxCopiesFollowTheirPitches) {
  const auto out = makeBuffer<int>(12);
  run(buildKernel(R"(kernel void k(global int* in, global int* out) {
        local int box[8];
        event_t event = async_work_group_copy_3D3D(box, 0, in, 1, sizeof(int), 2, 2, 2, 4, 16, 2, 4, 0);
        async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
        event = async_work_group_copy_2D2D(out, 1, box, 0, sizeof(int), 2, 4, 2, 3, event);
        wait_group_events(1, &event);
      })"),
      {{5}, {5}}, makeBuffer(counting(32)), out);
  EXPECT_EQ(read(out), (std::vector{0, 1, 2, 0, 5, 6, 0, 17, 18, 0, 21, 22}));
}

TEST_F(MemoryBuiltins, GenericPointersKnowTheirSpace) {
  const auto out = makeBuffer<int>(30);
  run(buildKernel(R"(kernel void k(global int* out, local int* argument) {
        local int shared;
        int own = 0, i = get_global_id(0);
        int* p = i % 3 == 0 ? (int*)out : i % 3 == 1 ? (int*)&own : i % 2 ? (int*)&shared : (int*)argument;
        out[i] = (to_global(p) != NULL) + 2 * (to_private(p) != NULL) + 4 * (to_local(p) != NULL) +
                 8 * (get_fence(p) == CLK_LOCAL_MEM_FENCE);
      })",
                  "-cl-std=CL3.0"),
      {{30}}, out, Local{4});
  const std::vector<int> values = read(out);
  for (int i = 0; i < 30; ++i) EXPECT_EQ(values[i], (std::array{1, 2, 12}[i % 3])) << i;
}

TEST_F(MemoryBuiltins, TheClockAdvances) {
  const auto out = makeBuffer<uint64_t>(2);
  const Kernel kernel = buildKernel(R"(kernel void k(global ulong* out, int i) {
        out[i] = i ? as_ulong(clock_read_hilo_device()) : clock_read_device();
      })",
                                    "-cl-std=CL3.0");
  for (int i : {0, 1}) run(kernel, {{1}}, out, i);
  EXPECT_LT(read(out)[0], read(out)[1]);
}

}  // namespace
}  // namespace weft::test
