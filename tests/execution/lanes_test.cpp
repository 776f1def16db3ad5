#include <algorithm>
#include <numeric>

#include "tests/execution/group_test.h"
#include "tests/support/guarded_memory.h"

namespace weft::test {
namespace {

using Lanes = GroupTest;

TEST_F(Lanes, LeaveALoopWithTheCounterOfTheirOwnLastIteration) {
  expectResults(R"(
    int step = 0, how = 0;
    for (;; step++) {
      if (step * step >= me) { how = 100; break; }
      if (step == rounds) { how = 200; break; }
    }
    result = how + step;)",
                [](Item item) {
                  int step = 0;
                  while (step * step < item.me) step++;
                  return step > 5 ? 205 : 100 + step;
                });
}

TEST_F(Lanes, KeepTheirValuesAcrossABranchBetweenTwoEntriesOfALoop) {
  const auto expected = [](Item item) {
    unsigned value = item.me;
    for (int step = 0, at = item.me % 3; step < 9; step++) {
      value = value * 3 + at;
      at = at == 1 && (value & 4) ? 0 : (at + 1) % 3;
    }
    return static_cast<int>(value);
  };
  // The order of the jumps decides which entry becomes the loop's header.
  std::vector<std::string> jumps{"if (at == 0) goto a;", "if (at == 1) goto b;", "if (at == 2) goto c;"};
  do {
    expectResults("uint value = me, step = 0, at = me % 3;" + jumps[0] + jumps[1] + jumps[2] + R"(
      return;
      a: value = value * 3; if (++step == rounds + 4) goto end;
      b: value = value * 3 + 1; if (++step == rounds + 4) goto end; if (value & 4) goto a;
      c: value = value * 3 + 2; if (++step != rounds + 4) goto a;
      end: result = value;)",
                  expected);
  } while (std::ranges::next_permutation(jumps).found);
}

TEST_F(Lanes, ThatAreInactiveNeitherDivideNorStore) {
  expectResults(R"(
    result = 0;
    if (me > size) results[1 << 28] = 7 / (rounds - 5);
    if (me != 2) result = 600 / (me - 2);)",
                [](Item item) { return item.me == 2 ? 0 : 600 / (item.me - 2); });
}

TEST_F(Lanes, SurviveDivisionsThatTheProcessorTraps) {
  expectResults(R"(
    tile[me] = me / (rounds - 5) + (INT_MIN + me) / (4 - rounds) + INT_MIN % (me - 1);
    sync();
    result = tile[me] - ((volatile local int*)tile)[me];)",
                [](Item) { return 0; });
}

TEST_F(Lanes, DivideByAPowerOfTwoTowardsZero) {
  expectResults("result = (me - 30) / (rounds + 3) * 1000 + (me - 30) % (rounds - 1) * 10 + (me - 30L) / (rounds - 4);",
                [](Item item) { return (item.me - 30) / 8 * 1000 + (item.me - 30) % 4 * 10 + item.me - 30; });
  expectResults("result = (INT_MIN + me) / (INT_MIN + rounds - 5) + (uint)-me % (0x80000000u + rounds - 5) / 2;",
                [](Item item) { return item.me == 0 ? 1 : static_cast<int>((0x80000000u - item.me) / 2); });
}

TEST_F(Lanes, PassAGuardWhoseSumWrapsAround) {
  expectResults("if ((uint)me - rounds < 10u) result = 1;",
                [](Item item) { return item.me >= 5 && item.me < 15 ? 1 : -1; });
  expectResults("if ((char)(120 + me) > rounds) result = 1;", [](Item item) { return item.me < 8 ? 1 : -1; });
}

TEST_F(Lanes, PassAGuardWithANegativeStride) {
  expectResults("if (rounds * 10 - 3 * me >= 7) result = 1;", [](Item item) { return item.me <= 14 ? 1 : -1; });
}

TEST_F(Lanes, EachGetTheirOwnResultFromOneAtomicCounter) {
  expectResults(R"(
    local int next;
    if (me == 0) next = 0;
    tile[me] = 0;
    sync();
    if (me % 3) tile[atomic_inc(&next)] += 1;
    sync();
    result = tile[me];)",
                [](Item item) { return item.me < item.size - (item.size + 2) / 3 ? 1 : 0; });
}

TEST_F(Lanes, TakeALockInTurn) {
  expectResults(R"(
    local int lock;
    if (me == 0) lock = tile[0] = 0;
    sync();
    for (bool done = false; !done;)
      if (atomic_cmpxchg(&lock, 0, 1) == 0) {
        *(volatile local int*)tile += me;
        atomic_xchg(&lock, 0);
        done = true;
      }
    sync();
    result = tile[0];)",
                [](Item item) { return item.size * (item.size - 1) / 2; });
}

TEST_F(Lanes, SeeTheirOwnBytesInAUnion) {
  expectResults(R"(
    union { uchar bytes[8]; int words[2]; } block = {{0}};
    block.bytes[me % 8] = 1;
    result = block.words[me % 8 / 4];)",
                [](Item item) { return 1 << item.me % 4 * 8; });
}

TEST_F(Lanes, ReadTheirOwnStoreWhenBothAreJoinedWithNeighbours) {
  const Kernel kernel = buildKernel(R"(
    typedef union { uint words[8]; ulong pairs[4]; } Record;
    kernel void test(global Record* records, global ulong* out) {
      global Record* own = records + get_global_id(0);
      own->words[2] = 7;
      ulong first = own->pairs[0];
      own->words[1] = 9;
      out[get_global_id(0)] = first + own->pairs[1];
    })");
  constexpr size_t items = 64;
  const auto records = makeBuffer(std::vector<cl_ulong>(4 * items, 100));
  const auto out = makeBuffer<cl_ulong>(items);
  run(kernel, {{items}, {items}}, records, out);
  EXPECT_EQ(read(out), std::vector<cl_ulong>(items, 107));
}

/// The input is 0, 1, 2 and so on, and nothing past either end may be touched.
class Edges : public DeviceTest {
 protected:
  void expectLoads(const std::string& load, int inputCount, const auto& expected) {
    const Kernel kernel = buildKernel(
        "kernel void test(global const int* in, global int* out) { int i = get_global_id(0); out[i] = " + load + "; }");
    std::vector<int> wanted(items);
    for (int i = 0; i < items; i++) wanted[i] = expected(i);
    for (const auto edge : {GuardedMemory::Edge::Start, GuardedMemory::Edge::End}) {
      const GuardedMemory memory(inputCount * sizeof(int), edge);
      auto* values = reinterpret_cast<int*>(memory.data());
      std::iota(values, values + inputCount, 0);
      const Memory in(create(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, inputCount * sizeof(int), values));
      const auto out = makeBuffer<int>(items);
      run(kernel, {{items}, {items}}, in, out);
      EXPECT_EQ(read(out), wanted) << load;
    }
  }

  static constexpr int items = 64;
};

TEST_F(Edges, StridedLoadsStopAtTheirLastElement) {
  expectLoads("in[2 * i]", 2 * items - 1, [](int i) { return 2 * i; });
  expectLoads("in[4 * i] + in[4 * i + 1]", 4 * items - 2, [](int i) { return 8 * i + 1; });
  expectLoads("vload3(i, in).z", 3 * items, [](int i) { return 3 * i + 2; });
  expectLoads("in[189 - 3 * i]", 3 * items - 2, [](int i) { return 189 - 3 * i; });
}

TEST_F(Edges, SkippedLoadsTouchNothing) {
  expectLoads("i > 0 && i < 60 ? in[i - 1] : -1", 59, [](int i) { return i > 0 && i < 60 ? i - 1 : -1; });
}

TEST_F(Edges, ClampedAndWrappedIndicesAreNotTakenForConsecutive) {
  expectLoads("in[clamp(i - 2, 0, 58)]", 59, [](int i) { return std::clamp(i - 2, 0, 58); });
  expectLoads("in[(uchar)(i + 251)]", 256, [](int i) { return (i + 251) % 256; });
  expectLoads("in[(i + 3) % 20]", 20, [](int i) { return (i + 3) % 20; });
}

}  // namespace
}  // namespace weft::test
