// The assignment step of k-means, with each point's features next to each other.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int pointCount = 100'000;
constexpr int clusters = 24;
constexpr int features = 18;

void kmeans(Bench& bench) {
  Random random;
  // Squared distances of small whole numbers are exact, so even ties have one right answer.
  const auto points = random.integers<float>(pointCount * features, 0, 255);
  const auto centres = random.integers<float>(clusters * features, 0, 255);
  const auto labels = bench.output<int>(pointCount);
  const Kernel kernel(bench.build("kmeans.cl"), "assign");
  kernel.setArguments(bench.input(points), bench.input(centres), labels, pointCount, clusters, features);

  bench.time([&] { bench.enqueue(kernel, Grid({pointCount}, {256})); });

  expectSampled("label", bench.read(labels), 16384, [&](int point) {
    std::array<int, clusters> squares{};
    for (int i = 0; i < clusters * features; ++i) {
      const int difference = points[point * features + i % features] - centres[i];
      squares[i / features] += difference * difference;
    }
    return exactly(std::ranges::min_element(squares) - squares.begin());
  });
}

const Registration kmeansWorkload("kmeans", Group::Kernel, "irregular", kmeans);

}  // namespace
}  // namespace bench
