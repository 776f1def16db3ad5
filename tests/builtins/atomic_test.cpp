#include <algorithm>
#include <numeric>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using Atomics = DeviceTest;

constexpr int items = 20000;

TEST_F(Atomics, HandOutEachTicketOnce) {
  const auto tickets = makeBuffer<int>(items);
  run(buildKernel("kernel void k(global int* next, global int* out) { out[get_global_id(0)] = atomic_inc(next); }"),
      {{items}}, makeBuffer<int>(1), tickets);
  std::vector<int> sorted = read(tickets), expected(items);
  std::ranges::sort(sorted);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(sorted, expected);
}

TEST_F(Atomics, SixtyFourBitsKeepTheirSign) {
  const auto data = makeBuffer<int64_t>({0, 0, 0, -1, 0});
  run(buildKernel(R"(kernel void k(global long* p) {
        long i = get_global_id(0);
        atom_add(p, 1L << 32);
        atom_min(p + 1, -i << 32);
        atom_max((global ulong*)p + 2, -i);
        atom_and(p + 3, ~(1L << i % 60));
        for (long seen = 0, was; (was = atom_cmpxchg(p + 4, seen, seen + 3)) != seen;) seen = was;
      })"),
      {{items}}, data);
  EXPECT_EQ(read(data),
            (std::vector<int64_t>{int64_t{items} << 32, -(int64_t{items - 1} << 32), -1, -(1L << 60), 3 * items}));
}

TEST_F(Atomics, TheOldestNamesServeGlobalAndLocalMemory) {
  const auto data = makeBuffer<int>({0, 0, 0, 0, 0, 0});
  run(buildKernel(R"(
      #define UPDATE(p) atom_dec(p), atom_sub(p + 1, 2), atom_max(p + 2, i), atom_xor(p + 3, i), atom_or(p + 4, i)
      kernel void k(global int* out) {
        local int own[5];
        int i = get_local_id(0);
        if (i < 5) atom_xchg(own + i, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        UPDATE(out), UPDATE(own);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (i < 5) atom_add(out + 5, own[i] == out[i]);
      })"),
      {{50}, {50}}, data);
  EXPECT_EQ(read(data), (std::vector{-50, -100, 49, 1, 63, 5}));
}

TEST_F(Atomics, FloatsAddAndCompare) {
  const auto out = makeBuffer<float>({0, 0, 0, 0});
  run(buildKernel(R"(
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      kernel void k(global atomic_float* out) {
        local atomic_half count;
        local atomic_double lowest;
        if (get_local_id(0) == 0) atomic_store(&count, 0.0h), atomic_init(&lowest, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_fetch_add(&count, 1.0h);
        atomic_fetch_min(&lowest, -(double)get_local_id(0));
        atomic_fetch_sub_explicit(out, 0.5f, memory_order_relaxed);
        atomic_fetch_max(out + 1, get_global_id(0) % 2 ? NAN : (float)get_global_id(0));
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_store(out + 2, atomic_load(&count));
        atomic_exchange(out + 3, atomic_load(&lowest));
      })",
                  "-cl-std=CL3.0"),
      {{items}, {50}}, out);
  EXPECT_EQ(read(out), (std::vector<float>{-0.5f * items, items - 2, 50, -49}));
}

TEST_F(Atomics, AFailedExchangeReportsWhatItFound) {
  const auto data = makeBuffer<int>({7, 0, 0, 0, 0});
  run(buildKernel(R"(kernel void k(global int* p) {
        int expected = 1;
        p[1] = atomic_compare_exchange_strong((global atomic_int*)p, &expected, 8);
        p[2] = expected;
        p[3] = atomic_compare_exchange_strong((global atomic_int*)p, &expected, 9);
        global atomic_flag* flag = (global atomic_flag*)p + 4;
        bool first = atomic_flag_test_and_set(flag), second = atomic_flag_test_and_set(flag);
        atomic_flag_clear(flag);
        p[4] += 10 * first + second;
      })",
                  "-cl-std=CL3.0"),
      {{1}}, data);
  EXPECT_EQ(read(data), (std::vector{9, 0, 7, 1, 1}));
}

}  // namespace
}  // namespace weft::test
