// Random commands leave the same memory when enqueued, when replayed after random updates, and in a serial model.
#include <algorithm>
#include <array>
#include <random>

#include "tests/command_buffers/fixture.h"

namespace weft::test {
namespace {

constexpr size_t bufferCount = 4;
constexpr size_t words = 300;
using Model = std::array<std::vector<cl_uint>, bufferCount>;
using Buffers = std::array<Buffer<cl_uint>, bufferCount>;

struct Operation {
  enum Kind { Fill, Copy, Launch };

  Operation(std::mt19937& random, Kind kind)
      : kind(kind),
        to(random() % bufferCount),
        from(kind == Copy ? (to + 1) % bufferCount : random() % bufferCount),
        offset(random() % 2 * 17),
        count(1 + random() % (words - offset)),
        value(random()) {}

  void applyTo(Model& model) const {
    for (size_t i = offset; i < offset + count; ++i) {
      cl_uint& word = model[to][i];
      word = kind == Fill ? value : kind == Copy ? model[from][i] : word * 10 + value;
      if (kind == Launch) word += model[from][i] / 2;
    }
  }
  bool conflictsWith(const Operation& other) const { return to == other.to || to == other.from || from == other.to; }

  Kind kind;
  size_t to, from, offset, count;
  cl_uint value;
};

class RandomGraph : public CommandBufferTest, public testing::WithParamInterface<unsigned> {
 protected:
  RandomGraph() {
    for (size_t index = 0; index < bufferCount; ++index) {
      model[index].assign(words, index);
      direct[index] = makeBuffer(model[index]);
      recorded[index] = makeBuffer(model[index]);
    }
  }

  void enqueueDirectly(const Operation& each) {
    const size_t at = 4 * each.offset, bytes = 4 * each.count;
    if (each.kind == Operation::Fill)
      check(clEnqueueFillBuffer(queue, direct[each.to], &each.value, 4, at, bytes, 0, nullptr, nullptr));
    else if (each.kind == Operation::Copy)
      check(clEnqueueCopyBuffer(queue, direct[each.from], direct[each.to], at, at, bytes, 0, nullptr, nullptr));
    else
      run(mix, {{each.count}, {}, {each.offset}}, direct[each.to], direct[each.from], each.value);
  }

  /// It waits for just the earlier commands that it conflicts with.
  void recordNew(cl_command_buffer_khr buffer, const Operation& each) {
    std::vector<cl_sync_point_khr> waits;
    for (size_t earlier = 0; earlier < operations.size(); ++earlier)
      if (each.conflictsWith(operations[earlier])) waits.push_back(points[earlier]);
    const auto add = [&](auto function, cl_mutable_command_khr* handle, const auto&... parameters) {
      check(function(buffer, nullptr, nullptr, parameters..., waits.size(), waits.empty() ? nullptr : waits.data(),
                     &points.emplace_back(), handle));
    };
    operations.push_back(each);
    cl_mutable_command_khr& handle = handles.emplace_back();
    const size_t at = 4 * each.offset, bytes = 4 * each.count;
    setArguments(mix, recorded[each.to], recorded[each.from], each.value);
    if (each.kind == Operation::Fill)
      add(KHR(clCommandFillBuffer), nullptr, recorded[each.to], &each.value, 4, at, bytes);
    if (each.kind == Operation::Copy)
      add(KHR(clCommandCopyBuffer), nullptr, recorded[each.from], recorded[each.to], at, at, bytes);
    if (each.kind == Operation::Launch)
      add(KHR(clCommandNDRangeKernel), &handle, mix, 1, &each.offset, &each.count, nullptr);
  }

  /// The target stays, and the source stays or becomes the target, so the recorded dependencies still suffice.
  void changeLaunch(cl_command_buffer_khr buffer, size_t index) {
    Operation changed(random, Operation::Launch);
    changed.to = operations[index].to;
    changed.from = random() % 2 ? changed.to : operations[index].from;
    const cl_mutable_dispatch_arg_khr arguments[] = {{1, sizeof(cl_mem), recorded[changed.from].address()},
                                                     {2, sizeof changed.value, &changed.value}};
    check(update(buffer, {{.command = handles[index],
                           .argumentCount = 2,
                           .arguments = arguments,
                           .offset = &changed.offset,
                           .global = &changed.count}}));
    operations[index] = changed;
  }

  std::mt19937 random{GetParam()};
  Model model;
  Buffers direct, recorded;
  std::vector<Operation> operations;
  std::vector<cl_sync_point_khr> points;
  std::vector<cl_mutable_command_khr> handles;
};

TEST_P(RandomGraph, AgreesWithASerialModel) {
  const Queue unordered = makeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const CommandBuffer buffer = makeCommandBuffer({unordered}, CL_COMMAND_BUFFER_MUTABLE_KHR);
  for (int count = 0; count < 25; ++count)
    recordNew(buffer,
              Operation(random, static_cast<Operation::Kind>(std::min<unsigned>(random() % 5, Operation::Launch))));
  check(KHR(clFinalizeCommandBuffer)(buffer));

  for (int round = 0; round < 6; ++round) {
    check(replay(buffer));
    check(clEnqueueBarrierWithWaitList(unordered, 0, nullptr, nullptr));
    for (size_t index = 0; index < operations.size(); ++index) {
      operations[index].applyTo(model);
      enqueueDirectly(operations[index]);
      if (handles[index] && random() % 3 == 0) changeLaunch(buffer, index);
    }
  }
  check(clFinish(unordered));
  for (size_t index = 0; index < bufferCount; ++index) {
    EXPECT_EQ(read(direct[index]), model[index]);
    EXPECT_EQ(read(recorded[index]), model[index]);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomGraph, testing::Range(0U, 12U));

}  // namespace
}  // namespace weft::test
