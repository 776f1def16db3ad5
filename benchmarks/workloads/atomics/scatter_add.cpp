// Totals and counts by key, with global atomics. The float total uses a compare-and-swap loop.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int count = 1'000'000;
constexpr int keyCount = 100'000;

void scatterAdd(Bench& bench) {
  Random random;
  const auto keys = random.integers(count, 0, keyCount - 1);
  // Small whole numbers add up exactly, in whichever order.
  const auto values = random.integers<float>(count, 1, 1000);
  const auto keyBuffer = bench.input(keys);
  const auto valueBuffer = bench.input(values);
  const auto totals = bench.inOut(std::vector<float>(keyCount));
  const auto counts = bench.inOut(std::vector<int>(keyCount));
  const Kernel kernel(bench.build("scatter_add.cl"), "scatter_add");

  bench.time([&] { bench.launch(kernel, Grid({count}, {128}), keyBuffer, valueBuffer, totals, counts, count); });

  std::vector<float> expectedTotals(keyCount);
  std::vector<int> expectedCounts(keyCount);
  for (int i = 0; i < count; ++i) {
    expectedTotals[keys[i]] += values[i];
    ++expectedCounts[keys[i]];
  }
  expectEqual("totals", bench.read(totals), expectedTotals);
  expectEqual("counts", bench.read(counts), expectedCounts);
}

const Registration scatterAddWorkload("scatter_add", Group::Kernel, "atomics", scatterAdd);

}  // namespace
}  // namespace bench
