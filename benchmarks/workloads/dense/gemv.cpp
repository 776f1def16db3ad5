// A row-major matrix times a vector, one row per work-item: neighbours read a whole row apart.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int rows = 3000;
constexpr int columns = 1000;
constexpr int launches = 10;

void gemv(Bench& bench) {
  Random random;
  const auto matrix = random.reals(rows * columns, -1, 1);
  const auto x = random.reals(columns, -1, 1);
  const auto matrixBuffer = bench.input(matrix);
  const auto xBuffer = bench.input(x);
  const auto yBuffer = bench.output<float>(rows);
  const Kernel kernel(bench.build("gemv.cl"), "gemv");

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) {
      bench.launch(kernel, Grid({rows}, {64}), matrixBuffer, xBuffer, yBuffer, rows, columns);
    }
  });

  expectAll("y", bench.read(yBuffer), [&](int row) {
    Sum sum;
    for (int k = 0; k < columns; ++k) sum.add(double{matrix[row * columns + k]} * x[k]);
    return sum.inFloat();
  });
}

const Registration gemvWorkload("gemv", Group::Kernel, "dense", gemv);

}  // namespace
}  // namespace bench
