// Eight threads of the host, each of which makes round trips with a queue, a kernel and a buffer of its own.
#include <future>

#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/launch/small_kernels.h"

namespace bench {
namespace {

constexpr int threads = 8;
constexpr uint32_t roundTrips = 2000;
constexpr int items = 64;

struct Stream {
  OwnedQueue queue;
  Kernel kernel;
  Buffer<uint32_t> state;

  void drive() const {
    for (uint32_t step = 0; step < roundTrips; ++step) {
      kernel.setArguments(state, step, 1U);
      enqueueAfter({}, queue.get(), kernel, Grid({items}));
      check(clFinish(queue.get()));
    }
  }
};

void ownQueues(Bench& bench) {
  const auto initial = Random().randomBits<uint32_t>(items);
  const OwnedProgram program = bench.build("small_kernels.cl");
  std::vector<Stream> streams;
  streams.reserve(threads);
  for (int thread = 0; thread < threads; ++thread)
    streams.push_back({bench.createQueue(), Kernel(program, "advance_by"), bench.inOut(initial)});

  bench.time([&] {
    std::vector<std::future<void>> drivers;
    drivers.reserve(threads);
    for (const Stream& stream : streams) drivers.push_back(std::async(std::launch::async, &Stream::drive, &stream));
    for (std::future<void>& driver : drivers) driver.get();
  });

  for (const Stream& stream : streams) expectEqual("state", bench.read(stream.state), afterSteps(initial, roundTrips));
}

const Registration ownQueuesWorkload("own_queues", Group::Launch, "threads", ownQueues);

}  // namespace
}  // namespace bench
