// Softmax of each row by one work-group, with work-group reductions.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int rows = 2048;
constexpr int columns = 1000;
constexpr int groupSize = 128;

void softmax(Bench& bench) {
  const auto logits = Random().reals(rows * columns, -4, 4);
  const auto target = bench.output<float>(logits.size());
  const Kernel kernel(bench.build("softmax.cl", "-cl-std=CL3.0"), "softmax");
  kernel.setArguments(bench.input(logits), target, columns);

  bench.time([&] { bench.enqueue(kernel, Grid({rows * groupSize}, {groupSize})); });

  std::vector<double> totals(rows);
  for (size_t i = 0; i < logits.size(); ++i) totals[i / columns] += std::exp(double{logits[i]});
  // Half an ulp for each addition on the longest path to the total, and 16 for exp and division.
  constexpr int additions = columns / groupSize + groupSize;
  constexpr double ulps = 0.5 * additions + 16;
  expectSampled("probabilities", bench.read(target), 65536, [&](int i) {
    const double probability = std::exp(double{logits[i]}) / totals[i / columns];
    return Expected{probability, ulps * floatUlp * probability};
  });
}

const Registration softmaxWorkload("softmax", Group::Kernel, "ml", softmax);

}  // namespace
}  // namespace bench
