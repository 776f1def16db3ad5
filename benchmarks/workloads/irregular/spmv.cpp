// A CSR sparse matrix times a vector, one row per work-item, on rows of uneven length.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/irregular/sparse_pattern.h"

namespace bench {
namespace {

constexpr int rows = 150'000;
constexpr int launches = 6;

void spmv(Bench& bench) {
  Random random;
  const SparsePattern pattern = makeSparsePattern(random, rows);
  const auto values = random.reals(pattern.columns.size(), -1, 1);
  const auto x = random.reals(rows, -1, 1);
  const auto y = bench.output<float>(rows);
  const Kernel kernel(bench.build("spmv.cl"), "spmv");
  kernel.setArguments(bench.input(pattern.rowStarts), bench.input(pattern.columns), bench.input(values), bench.input(x),
                      y, rows);

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) bench.enqueue(kernel, Grid({rows}, {128}));
  });

  expectAll("y", bench.read(y), [&](int row) {
    Sum sum;
    for (int k = pattern.rowStarts[row]; k < pattern.rowStarts[row + 1]; ++k) {
      sum.add(double{values[k]} * x[pattern.columns[k]]);
    }
    return sum.inFloat();
  });
}

const Registration spmvWorkload("spmv", Group::Kernel, "irregular", spmv);

}  // namespace
}  // namespace bench
