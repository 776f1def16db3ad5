// What a replay of a command buffer allocates.
#include <algorithm>

#include "tests/command_buffers/fixture.h"
#include "tests/out_of_memory/shortage.h"

namespace weft::test {
namespace {

class Replays : public CommandBufferTest {
 protected:
  CommandBuffer makeRounds(int rounds) {
    CommandBuffer buffer = makeCommandBuffer({queue});
    setArguments(mix, to, from, 1U);
    for (int round = 0; round < rounds; ++round) {
      check(record(KHR(clCommandFillBuffer), buffer, from, &round, 4, 0, 32));
      recordLaunch(buffer, mix, 8);
      check(record(KHR(clCommandCopyBuffer), buffer, to, from, 0, 0, 32));
    }
    check(KHR(clFinalizeCommandBuffer)(buffer));
    return buffer;
  }

  /// The first runs also compile, and any may coincide with work in the background.
  static size_t fewestAllocations(auto action) {
    size_t fewest = SIZE_MAX;
    for (int attempt = 0; attempt < 100; ++attempt) {
      const size_t before = allocations();
      action();
      fewest = std::min(fewest, allocations() - before);
    }
    return fewest;
  }

  Buffer<cl_uint> to = makeBuffer<cl_uint>(8), from = makeBuffer<cl_uint>(8);
};

TEST_F(Replays, ThatAreBriefAllocateNothing) {
  const CommandBuffer buffer = makeRounds(1);
  EXPECT_EQ(fewestAllocations([&] {
              check(replay(buffer));
              check(clFinish(queue));
            }),
            0U);
}

TEST_F(Replays, ThatWaitAllocateNoMoreThanOneMarker) {
  const auto allocationsOfGated = [&](auto enqueueAfter) {
    return fewestAllocations([&] {
      const Event gate(create(clCreateUserEvent, context));
      check(enqueueAfter(gate.get()));
      Event end;
      check(clEnqueueMarker(queue, end.out()));
      check(clSetUserEventStatus(gate, CL_COMPLETE));
      check(clWaitForEvents(1, end.address()));
    });
  };
  const CommandBuffer buffer = makeRounds(100);
  const size_t ofMarker =
      allocationsOfGated([&](cl_event gate) { return clEnqueueMarkerWithWaitList(queue, 1, &gate, nullptr); });
  EXPECT_GT(ofMarker, 0U) << "the driver's allocations are not seen";
  EXPECT_LE(allocationsOfGated([&](cl_event gate) { return replay(buffer, gate); }), ofMarker);
}

}  // namespace
}  // namespace weft::test
