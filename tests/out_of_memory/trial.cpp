#include "tests/out_of_memory/trial.h"

#include <sys/mman.h>

#include <thread>

#include "tests/support/child_process.h"

namespace weft::test {
namespace {

bool runsShort(Scenario scenario, const Shortage& shortage) {
  Trial trial(shortage);
  scenario(trial);
  return trial.ranShort();
}

/// The driver's threads free some memory only after the last call has returned.
bool fallsBackTo(int64_t blocks) {
  for (int look = 0; look < 50 && liveBlocks() > blocks; ++look)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  return liveBlocks() <= blocks;
}

/// A new thread or a table that grows keeps its memory, but only a leak does so every time.
bool runsShortAndLeaksNothing(Scenario scenario, const Shortage& shortage) {
  for (int repeat = 0; repeat < 20; ++repeat) {
    const int64_t before = liveBlocks();
    const bool ranShort = runsShort(scenario, shortage);
    if (fallsBackTo(before)) return ranShort;
  }
  ADD_FAILURE() << "memory leaks";
  return true;
}

/// Goes on until a trial has had all the memory that it wanted.
void sweep(Shortage::Victim victim, llvm::function_ref<bool(const Shortage&)> tryWith) {
  for (const bool lasts : {false, true}) {
    Shortage shortage{victim, lasts};
    for (; !testing::Test::HasFailure(); ++shortage.allowance) {
      SCOPED_TRACE(testing::Message() << "allocation " << shortage.allowance << (lasts ? " and all after it" : ""));
      bool ranShort = false;
      EXPECT_NO_THROW(ranShort = tryWith(shortage));
      if (!ranShort) break;
    }
    EXPECT_GT(shortage.allowance, 0) << "no allocation was failed";
  }
}

}  // namespace

void Trial::step(llvm::function_ref<cl_int()> calls, cl_int alsoAllowed) {
  const bool hadStruck = shortage_.hasStruck;
  shortage_.begin();
  const cl_int code = calls();
  shortage_.end();
  if (code == CL_SUCCESS) return;
  const bool blamesMemory = code == CL_OUT_OF_HOST_MEMORY || code == CL_OUT_OF_RESOURCES ||
                            code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == alsoAllowed;
  check(blamesMemory && shortage_.hasStruck && !hadStruck ? calls() : code);
}

void failEachAllocation(Scenario scenario) {
  sweep(Shortage::Victim::Caller,
        [&](const Shortage& shortage) { return runsShortAndLeaksNothing(scenario, shortage); });
}

void failEachAllocationOfOtherThreads(Scenario scenario) {
  sweep(Shortage::Victim::OtherThreads, [&](const Shortage& shortage) { return runsShort(scenario, shortage); });
}

void failEachAllocationOfTheFirstUse(Scenario scenario) {
  void* shared = mmap(nullptr, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  bool& ranShort = *static_cast<bool*>(shared);
  sweep(Shortage::Victim::Caller, [&](const Shortage& shortage) {
    inChild([&] { ranShort = runsShort(scenario, shortage); });
    return ranShort;
  });
  munmap(shared, sizeof(bool));
}

}  // namespace weft::test
