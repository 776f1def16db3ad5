// The product of square float matrices, at three stages of tuning for a GPU.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

// Each work-item of the kernel in `file` computes `block` x `block` elements.
void sgemm(Bench& bench, std::string_view file, int order, int block) {
  Random random;
  const auto a = random.reals(order * order, -1, 1);
  const auto b = random.reals(order * order, -1, 1);
  const auto aBuffer = bench.input(a);
  const auto bBuffer = bench.input(b);
  const auto cBuffer = bench.output<float>(order * order);
  const Kernel kernel(bench.build(file), "sgemm");
  const Grid grid({order / block, order / block}, {16, 16});

  bench.time([&] { bench.launch(kernel, grid, aBuffer, bBuffer, cBuffer, order); });

  expectSampled("c", bench.read(cBuffer), 8192, [&](int i) {
    const int row = i / order;
    const int column = i % order;
    Sum sum;
    for (int k = 0; k < order; ++k) sum.add(double{a[row * order + k]} * b[k * order + column]);
    return sum.inFloat();
  });
}

void naive(Bench& bench) { sgemm(bench, "sgemm_naive.cl", /*order=*/500, /*block=*/1); }
void tiled(Bench& bench) { sgemm(bench, "sgemm_tiled.cl", /*order=*/500, /*block=*/1); }
void blocked(Bench& bench) { sgemm(bench, "sgemm_blocked.cl", /*order=*/640, /*block=*/4); }

const Registration naiveWorkload("sgemm_naive", Group::Kernel, "dense", naive);
const Registration tiledWorkload("sgemm_tiled", Group::Kernel, "dense", tiled);
const Registration blockedWorkload("sgemm_blocked", Group::Kernel, "dense", blocked);

}  // namespace
}  // namespace bench
