// LU factorization in place, in double precision: two launches per column, on a shrinking grid.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int order = 448;

// Diagonally dominant, so that it needs no pivoting.
std::vector<double> makeMatrix() {
  auto matrix = Random().reals<double>(order * order, -1, 1);
  for (int i = 0; i < order; ++i) matrix[i * order + i] += order;
  return matrix;
}

// An element of L * U, whose error bound is also the backward error bound of the factorization.
Expected productOfFactors(const std::vector<double>& factors, int row, int column) {
  Sum sum;
  for (int k = 0; k <= std::min(row, column); ++k) {
    const double lower = k == row ? 1 : factors[row * order + k];
    sum.add(lower * factors[k * order + column]);
  }
  return sum.inDouble();
}

void lu(Bench& bench) {
  const auto matrix = makeMatrix();
  const auto buffer = bench.inOut(matrix);
  const auto program = bench.build("lu.cl");
  const Kernel scaleColumn(program, "scale_column");
  const Kernel updateTrailing(program, "update_trailing");

  bench.time([&] {
    for (int k = 0; k < order - 1; ++k) {
      const int remaining = order - 1 - k;
      bench.launch(scaleColumn, Grid({remaining}, {64}), buffer, order, k);
      bench.launch(updateTrailing, Grid({remaining, remaining}, {16, 16}), buffer, order, k);
    }
  });

  const auto factors = bench.read(buffer);
  for (const size_t i : sampleIndices(matrix.size(), 32768)) {
    const auto [product, tolerance] = productOfFactors(factors, i / order, i % order);
    expect("L * U", i, product, {matrix[i], tolerance});
  }
}

const Registration luWorkload("lu", Group::Kernel, "dense", lu);

}  // namespace
}  // namespace bench
