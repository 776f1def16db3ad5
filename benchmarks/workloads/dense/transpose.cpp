// Matrix transposition through a tile in local memory.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int width = 2000;
constexpr int height = 1500;
constexpr int launches = 3;

void transpose(Bench& bench) {
  const auto matrix = Random().reals(width * height, -1, 1);
  const auto source = bench.input(matrix);
  const auto target = bench.output<float>(matrix.size());
  const Kernel kernel(bench.build("transpose.cl"), "transpose");

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) {
      bench.launch(kernel, Grid({width, height}, {16, 16}), source, target, width, height);
    }
  });

  expectAll("transposed", bench.read(target), [&](int i) { return exactly(matrix[i % height * width + i / height]); });
}

const Registration transposeWorkload("transpose", Group::Kernel, "dense", transpose);

}  // namespace
}  // namespace bench
