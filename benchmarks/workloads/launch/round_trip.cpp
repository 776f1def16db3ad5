// The latency of one launch and a clFinish, 1000 times: a time in ms reads as microseconds for
// each.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/launch/small_kernels.h"

namespace bench {
namespace {

constexpr uint32_t roundTrips = 1000;
constexpr int items = 1024;

// There is no result to check; the small kernel below covers that.
void emptyKernel(Bench& bench) {
  const Kernel kernel(bench.build("small_kernels.cl"), "do_nothing");

  bench.time([&] {
    for (uint32_t trip = 0; trip < roundTrips; ++trip) {
      bench.enqueue(kernel, Grid({1}));
      bench.finish();
    }
  });
}

void smallKernel(Bench& bench) {
  const auto initial = Random().randomBits<uint32_t>(items);
  const auto state = bench.inOut(initial);
  const Kernel kernel(bench.build("small_kernels.cl"), "advance");

  bench.time([&] {
    for (uint32_t trip = 0; trip < roundTrips; ++trip) {
      bench.launch(kernel, Grid({items}, {64}), state, trip);
      bench.finish();
    }
  });

  expectEqual("state", bench.read(state), afterSteps(initial, roundTrips));
}

const Registration emptyWorkload("round_trip_empty", Group::Launch, "launch", emptyKernel);
const Registration smallWorkload("round_trip_small", Group::Launch, "launch", smallKernel);

}  // namespace
}  // namespace bench
