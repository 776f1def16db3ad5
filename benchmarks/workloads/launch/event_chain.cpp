// Small launches that alternate between two queues, each waiting for the event of the one before.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/launch/small_kernels.h"

namespace bench {
namespace {

constexpr uint32_t launches = 2000;
constexpr int items = 256;

void eventChain(Bench& bench) {
  const auto initial = Random().randomBits<uint32_t>(items);
  const auto state = bench.inOut(initial);
  const Kernel kernel(bench.build("small_kernels.cl"), "advance");
  const std::array queues = {bench.createQueue(), bench.createQueue()};

  bench.time([&] {
    OwnedEvent previous;
    for (uint32_t step = 0; step < launches; ++step) {
      const cl_command_queue queue = queues[step % 2].get();
      kernel.setArguments(state, step);
      previous = enqueueAfter({&previous, 1}, queue, kernel, Grid({items}, {64}));
      check(clFlush(queue));  // Required before another queue waits for the event.
    }
    for (const OwnedQueue& queue : queues) check(clFinish(queue.get()));
  });

  expectEqual("state", bench.read(state), afterSteps(initial, launches));
}

const Registration eventChainWorkload("event_chain", Group::Launch, "launch", eventChain);

}  // namespace
}  // namespace bench
