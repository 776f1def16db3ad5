#include "tests/execution/group_test.h"

namespace weft::test {
namespace {

using Barrier = GroupTest;

/// Passes each work-item's value to the one before it.
constexpr const char* pass = R"(
  int pass(local int* tile, int value) {
    tile[get_local_id(0)] = value;
    sync();
    value = tile[(get_local_id(0) + 1) % get_local_size(0)];
    sync();
    return value;
  })";

TEST_F(Barrier, InACalleeUnderAConditionInALoop) {
  expectResults(
      R"(
    int value = me, passes = 0;
    for (int round = 0; round < rounds; round++) {
      if (round >= group) value = pass(tile, value);
      passes++;
    }
    result = value * 10 + passes;)",
      [](Item item) { return item.ahead(5 - item.group) * 10 + 5; }, pass);
}

TEST_F(Barrier, KeepsWhatEachReadUnderALock) {
  expectResults(R"(
    local int lock, next;
    if (me == 0) lock = next = 0;
    sync();
    while (atomic_cmpxchg(&lock, 0, 1) != 0) {}
    int ticket = next;
    next = ticket + 1;
    atomic_xchg(&lock, 0);
    sync();
    tile[ticket] = ticket;
    sync();
    result = tile[me];)",
                [](Item item) { return item.me; });
}

TEST_F(Barrier, KeepsWhatTheLeaderReadBeforeItWrote) {
  expectResults(R"(
    local int common;
    if (me == 0) common = 7;
    sync();
    int seen = 0;
    if (me == 0) seen = common;
    tile[me] = me;
    if (me < 1) common = 100;
    sync();
    result = seen + common;)",
                [](Item item) { return item.me == 0 ? 107 : 100; });
}

TEST_F(Barrier, KeepsAValueThatWasOverwrittenAfterItWasRead) {
  expectResults(R"(
    tile[me] = me;
    sync();
    int before = tile[me];
    tile[me] = -5;
    sync();
    result = before;)",
                [](Item item) { return item.me; });
}

TEST_F(Barrier, InCasesThatFallThrough) {
  expectResults(
      R"(
    int value = me;
    switch (group & 3) {
      case 0: value = pass(tile, value);
      case 1: value = pass(tile, value); break;
      case 2: case 3: value += 1000;
    }
    result = value;)",
      [](Item item) { return item.group == 2 ? item.me + 1000 : item.ahead(2 - item.group); }, pass);
}

TEST_F(Barrier, InALoopWithTwoEntries) {
  expectResults(
      R"(
    int value = me, left = rounds;
    if (group == 1) goto second;
    first: value = pass(tile, value);
    second: value = pass(tile, value);
    if (--left) goto first;
    result = value;)",
      [](Item item) { return item.ahead(item.group == 1 ? 9 : 10); }, pass);
}

TEST_F(Barrier, IsReachedAlongDifferentPaths) {
  expectResults(
      R"(
    int value = 0;
    for (int step = 0; step < me; step++)
      if (step == 9) goto meet; else value += 2;
    value++;
    meet: result = pass(tile, value);)",
      [](Item item) { return item.ahead(1) > 9 ? 18 : 2 * item.ahead(1) + 1; }, pass);
}

TEST_F(Barrier, DoesNotWaitForWorkItemsThatHaveReturned) {
  expectResults(R"(
    tile[me] = me * 3;
    if (me % 3 == 0) return;
    sync();
    result = tile[size - 1 - me];)",
                [](Item item) { return item.me % 3 == 0 ? -1 : item.opposite() * 3; });
}

TEST_F(Barrier, KeepsALoadedValueThatIsOverwrittenAfterIt) {
  expectResults(R"(
    tile[me] = me + 7;
    sync();
    int own = tile[me], first = tile[0];
    sync();
    tile[size - 1 - me] = 0;
    sync();
    result = own * first + tile[me];)",
                [](Item item) { return (item.me + 7) * 7; });
}

TEST_F(Barrier, PublishesStoresThroughARestrictPointer) {
  expectResults("result = watch(tile);", [](Item item) { return 200 + item.size; }, R"(
    int watch(local int* restrict cell) {
      if (get_local_id(0) == 0) *cell = 2;
      sync();
      int before = *cell;
      sync();
      if (get_local_id(0) == 1) *cell = get_local_size(0);
      sync();
      return before * 100 + *cell;
    })");
}

TEST_F(Barrier, AdvancesUniformAndStridedValuesOnceForTheGroup) {
  expectResults(R"(
    int total = 0, index = 2 * me;
    for (int round = 0; round < rounds; round++) {
      sync();
      total += group + 1;
      index += total;
    }
    result = index;)",
                [](Item item) { return 2 * item.me + 15 * (item.group + 1); });
}

TEST_F(Barrier, KeepsAPrivateArrayForEachWorkItem) {
  expectResults(R"(
    int history[300];
    for (int at = 0; at < 300; at++) history[at] = at * me;
    sync();
    result = history[me + rounds];)",
                [](Item item) { return (item.me + 5) * item.me; });
}

TEST_F(Barrier, ThatWorkItemsDisagreeOnFailsTheLaunch) {
  const Kernel kernel = buildKernel(R"(
    kernel void test(global int* data) {
      int me = get_local_id(0);
      if (me < 20) {
        data[me] = 1;
        barrier(CLK_GLOBAL_MEM_FENCE);
        data[me] += data[me + 1];
      } else {
        data[me + 64] = 2;
        barrier(CLK_GLOBAL_MEM_FENCE);
        atomic_inc(data + 127);
      }
    })");
  const auto data = makeBuffer<int>(128);
  setArguments(kernel, data);
  EXPECT_CL_ERROR(clWaitForEvents(1, enqueue(kernel, {{64}, {64}}).address()),
                  CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

}  // namespace
}  // namespace weft::test
