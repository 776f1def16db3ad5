// Many small launches on an in-order queue, each of which needs the result of the one before.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/launch/small_kernels.h"

namespace bench {
namespace {

constexpr uint32_t launches = 10'000;
constexpr int items = 256;

void dependentLaunches(Bench& bench) {
  const auto initial = Random().randomBits<uint32_t>(items);
  const auto state = bench.inOut(initial);
  const Kernel kernel(bench.build("small_kernels.cl"), "advance");

  bench.time([&] {
    for (uint32_t step = 0; step < launches; ++step) {
      bench.launch(kernel, Grid({items}, {64}), state, step);
    }
  });

  expectEqual("state", bench.read(state), afterSteps(initial, launches));
}

const Registration dependentLaunchesWorkload("dependent_launches", Group::Launch, "launch", dependentLaunches);

}  // namespace
}  // namespace bench
