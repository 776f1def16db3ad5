// A byte histogram: a grid-stride loop of local atomics, then a merge with global atomics.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int count = 7'000'000;
constexpr int bins = 256;
constexpr int groupSize = 256;
constexpr int groups = 120;

void histogram(Bench& bench) {
  Random random;
  std::vector<uint8_t> pixels(count);
  for (uint8_t& pixel : pixels) pixel = random.integer(0, 127) + random.integer(0, 128);
  const auto source = bench.input(pixels);
  const auto counts = bench.inOut(std::vector<uint32_t>(bins));
  const Kernel kernel(bench.build("histogram.cl"), "histogram");
  const Grid grid({groups * groupSize}, {groupSize});

  bench.time([&] { bench.launch(kernel, grid, source, counts, count); });

  std::vector<uint32_t> expected(bins);
  for (const uint8_t pixel : pixels) ++expected[pixel];
  expectEqual("counts", bench.read(counts), expected);
}

const Registration histogramWorkload("histogram", Group::Kernel, "atomics", histogram);

}  // namespace
}  // namespace bench
