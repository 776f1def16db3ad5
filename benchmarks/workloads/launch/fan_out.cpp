// A task graph on an out-of-order queue: a root, independent branches, and the next root after all.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/launch/small_kernels.h"

namespace bench {
namespace {

constexpr uint32_t stages = 60;
constexpr int branchCount = 32;
constexpr int items = 2048;

OwnedQueue createOutOfOrderQueue(const Device& device) {
  cl_command_queue_properties supported;
  check(clGetDeviceInfo(device.driver().device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, sizeof(supported), &supported,
                        nullptr));
  if (!(supported & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) {
    throw Unsupported("no out-of-order queues");
  }
  return device.createQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

void fanOut(Bench& bench) {
  const OwnedQueue queue = createOutOfOrderQueue(bench);
  const auto initial = Random().randomBits<uint32_t>(items);
  const auto root = bench.inOut(initial);
  std::vector<Buffer<uint32_t>> branches;
  branches.reserve(branchCount);
  for (int i = 0; i < branchCount; ++i) branches.push_back(bench.inOut(initial));
  const auto program = bench.build("small_kernels.cl");
  const Kernel advance(program, "advance");
  const Kernel absorb(program, "absorb");
  const Grid grid({items}, {256});

  bench.time([&] {
    std::array<OwnedEvent, branchCount> branchesDone;
    for (uint32_t stage = 0; stage < stages; ++stage) {
      advance.setArguments(root, stage);
      const OwnedEvent rootDone = enqueueAfter(branchesDone, queue.get(), advance, grid);
      for (int i = 0; i < branchCount; ++i) {
        absorb.setArguments(branches[i], root);
        branchesDone[i] = enqueueAfter({&rootDone, 1}, queue.get(), absorb, grid);
      }
    }
    check(clFinish(queue.get()));
  });

  auto expected = initial;
  for (int i = 0; i < items; ++i) {
    for (uint32_t stage = 0, rootState = initial[i]; stage < stages; ++stage) {
      rootState = advanced(rootState, stage);
      expected[i] = advanced(expected[i], rootState);
    }
  }
  for (const auto& branch : branches) expectEqual("branch", bench.read(branch), expected);
}

const Registration fanOutWorkload("fan_out", Group::Launch, "launch", fanOut);

}  // namespace
}  // namespace bench
