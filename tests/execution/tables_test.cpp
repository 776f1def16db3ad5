// Loads and stores at varying indices that are done without a gather or scatter.
#include <numeric>

#include "tests/execution/group_test.h"
#include "tests/support/guarded_memory.h"

namespace weft::test {
namespace {

using Tables = GroupTest;

TEST_F(Tables, OfAnyLengthAndElementGiveEveryEntry) {
  for (const std::string type : {"uchar", "short", "float"})
    for (const int length : {3, 41, 250}) {
      std::string table = "constant " + type + " table[] = {";
      for (int index = 0; index < length; index++) table += std::to_string(index * 7 % 251) + ",";
      expectResults(
          "result = table[(me * me + group * 83) % " + std::to_string(length) + "];",
          [&](Item item) { return (item.me * item.me + item.group * 83) % length * 7 % 251; }, table + "};");
    }
}

TEST_F(Tables, InABufferMayEndBeforeTheirIndicesCould) {
  const Kernel kernel = buildKernel(R"(
    kernel void k(global const int* table, global const uchar* at, global int* out) {
      out[get_global_id(0)] = table[at[get_global_id(0)]];
    })");
  const GuardedMemory memory(10 * sizeof(int));
  auto* entries = reinterpret_cast<int*>(memory.data());
  std::iota(entries, entries + 10, 100);
  const Memory table(create(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 10 * sizeof(int), entries));
  std::vector<cl_uchar> at(2000);
  std::vector<int> wanted(at.size());
  for (size_t index = 0; index < at.size(); index++) {
    at[index] = index * 7 % 10;
    wanted[index] = 100 + at[index];
  }
  const auto out = makeBuffer<int>(at.size());
  run(kernel, {{at.size()}}, table, makeBuffer(at), out);
  EXPECT_EQ(read(out), wanted);
}

TEST_F(Tables, InLocalMemoryAreReadNearAndFar) {
  expectResults(R"(
    tile[me] = me * 3, result = 0;
    sync();
    for (int bit = 1; bit < 1 << (rounds + 2); bit *= 2)
      if ((me ^ bit) < size) result += tile[me ^ bit] + tile[(me * bit) % size];)",
                [](Item item) {
                  int sum = 0;
                  for (int bit = 1; bit < 128; bit *= 2)
                    if ((item.me ^ bit) < item.size) sum += 3 * ((item.me ^ bit) + item.me * bit % item.size);
                  return sum;
                });
}

TEST_F(Tables, InLocalMemoryAreWrittenInRunsWithGaps) {
  expectResults(R"(
    local int2 pairs[256];
    local int singles[256];
    result = 0;
    for (int gap = 1; gap < 1 << rounds; gap *= 2) {
      int low = 2 * me - me % gap;
      pairs[low] = pairs[low + gap] = (int2)1, singles[low] = singles[low + gap] = 1;
      sync();
      if (me % 3) pairs[low] = (int2)(me, gap), singles[low + gap] = me;
      sync();
      result += pairs[low].x * 2 + pairs[low].y + pairs[low + gap].x + singles[low] + singles[low + gap];
      sync();
    })",
                [](Item item) { return item.me % 3 ? 5 * (3 * item.me + 2) + 31 : 5 * 6; });
}

TEST_F(Tables, InPrivateMemoryTakeEachLanesOwnIndex) {
  expectResults(R"(
    short slots[6] = {1, 2, 3, 4, 5, 6};
    for (int i = 0; i < rounds; i++)
      if (me % 5 != i) slots[(me + i) % 6] += slots[slots[i] % 6];
    result = slots[me % 6] * 100 + slots[group];)",
                [](Item item) {
                  std::array slots{1, 2, 3, 4, 5, 6};
                  for (int i = 0; i < 5; i++)
                    if (item.me % 5 != i) slots[(item.me + i) % 6] += slots[slots[i] % 6];
                  return slots[item.me % 6] * 100 + slots[item.group];
                });
}

}  // namespace
}  // namespace weft::test
