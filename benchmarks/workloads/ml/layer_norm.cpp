// Layer normalization of each row by one work-group, with sub-group reductions.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int rows = 3072;
constexpr int columns = 768;
constexpr int groupSize = 64;
constexpr int launches = 2;
constexpr float epsilon = 1e-5f;

void layerNorm(Bench& bench) {
  Random random;
  const auto input = random.reals(rows * columns, -1, 1);
  const auto gain = random.reals(columns, 0.5, 1.5);
  const auto bias = random.reals(columns, -1, 1);
  const auto target = bench.output<float>(input.size());
  const Kernel kernel(bench.build("layer_norm.cl", "-cl-std=CL3.0"), "layer_norm");
  kernel.setArguments(bench.input(input), bench.input(gain), bench.input(bias), target,
                      LocalArray<cl_float2>{groupSize}, columns, epsilon);

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) {
      bench.enqueue(kernel, Grid({rows * groupSize}, {groupSize}));
    }
  });

  std::vector<double> means(rows), variances(rows);
  for (size_t i = 0; i < input.size(); ++i) means[i / columns] += double{input[i]} / columns;
  for (size_t i = 0; i < input.size(); ++i) {
    const double deviation = input[i] - means[i / columns];
    variances[i / columns] += deviation * deviation / columns;
  }
  // Half an ulp for each addition on the longest path to a moment, in results below 4.
  constexpr int additions = columns / groupSize + groupSize;
  constexpr double tolerance = 4 * 0.5 * additions * floatUlp;
  expectAll("normalized", bench.read(target), [&](int i) {
    const int row = i / columns;
    const double standardized = (input[i] - means[row]) / std::sqrt(variances[row] + epsilon);
    return Expected{standardized * gain[i % columns] + bias[i % columns], tolerance};
  });
}

const Registration layerNormWorkload("layer_norm", Group::Kernel, "ml", layerNorm);

}  // namespace
}  // namespace bench
