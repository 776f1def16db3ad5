// Plain and volatile memory that changes while a kernel runs.
#include <algorithm>
#include <atomic>
#include <numeric>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

using ChangingMemory = DeviceTest;

TEST_F(ChangingMemory, KeepsTheComponentsThatOthersWrite) {
  const Kernel kernel = buildKernel(R"(kernel void k(global int4* indexed, global int4* named) {
    int i = get_global_id(0);
    indexed[i / 4][i % 4] += 1;
    if (i < 32) named[i / 2].xz = 2; else named[(i - 32) / 2].yw = 3;
  })");
  const auto indexed = makeBuffer<int>(64), named = makeBuffer<int>(64);
  run(kernel, {{64}}, indexed, named);
  EXPECT_EQ(read(indexed), std::vector(64, 1));
  for (int index = 0; const int value : read(named)) EXPECT_EQ(value, 2 + index++ % 2);
}

// The loop gets a barrier of the compiler's own, which the ticket has to cross.
TEST_F(ChangingMemory, GivesEachWinnerOfATryLockItsOwnValue) {
  const Program program = build(R"(
    #define DRAW(name, tryLock, unlock)                                                  \
      kernel void name(global int* lock, global int* last, global int* tickets, int n) { \
        if (tryLock) return;                                                             \
        int ticket = *last + 1;                                                          \
        *last = ticket;                                                                  \
        unlock;                                                                          \
        int i = get_global_id(0);                                                        \
        do tickets[i] = ticket; while ((i += get_global_size(0)) < n);                   \
      }
    DRAW(exchanging, atomic_xchg(lock, 1), atomic_xchg(lock, 0))
    DRAW(comparing, atomic_cmpxchg(lock, 0, 1), (mem_fence(CLK_GLOBAL_MEM_FENCE), *(volatile global int*)lock = 0)))");
  constexpr size_t count = 4096;
  for (const char* name : {"exchanging", "comparing"}) {
    const auto last = makeBuffer<int>({0});
    const auto tickets = makeBuffer(std::vector<int>(count));
    run(makeKernel(program, name), {{count}, {512}}, makeBuffer<int>({0}), last, tickets, int{count});
    std::vector<int> drawn = read(tickets), wanted(read(last)[0]);
    std::erase(drawn, 0);
    std::ranges::sort(drawn);
    std::iota(wanted.begin(), wanted.end(), 1);
    EXPECT_GT(wanted.size(), 1U);
    EXPECT_EQ(drawn, wanted) << name;
  }
}

// The barriers keep each region free of loops, so that it is vectorized.
TEST_F(ChangingMemory, IsSeenByAGroupThatPollsItInEveryPattern) {
  for (const std::string poll : {"flags[g]", "flags[2 * g]", "flags[g * g % 2048]", "l == 3 ? 1 : flags[g]"}) {
    const Kernel kernel = buildKernel(R"(
      kernel void k(volatile global int* flags, volatile global int* rounds) {
        local int seen[16];
        int all, round = 0, l = get_local_id(0), g = get_global_id(0);
        do {
          seen[l] = )" + poll + R"(;
          rounds[g] = min(++round, 3);
          barrier(CLK_LOCAL_MEM_FENCE);
          all = 1;
          for (int j = 0; j < 16; j++) all &= seen[j];
          barrier(CLK_LOCAL_MEM_FENCE);
        } while (!all);
      })");
    std::vector<std::atomic<int>> flags(4096), rounds(2048);
    check(clSetKernelArgSVMPointer(kernel, 0, flags.data()));
    check(clSetKernelArgSVMPointer(kernel, 1, rounds.data()));
    const Event polling = enqueue(kernel, {{rounds.size()}, {16}});
    waitUntil([&] { return std::ranges::any_of(rounds, [](const std::atomic<int>& each) { return each == 3; }); });
    for (std::atomic<int>& flag : flags) flag = 1;
    waitUntil([&] { return statusOf(polling) == CL_COMPLETE; });
    EXPECT_EQ(std::count(rounds.begin(), rounds.end(), 0), 0) << poll;
  }
}

}  // namespace
}  // namespace weft::test
