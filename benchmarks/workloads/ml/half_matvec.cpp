// Half-precision weights times a float vector, a work-group for each row, as in LLM decoding.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int rows = 2816;
constexpr int columns = 1024;
constexpr int groupSize = 32;
constexpr int launches = 12;

// Normal halves of either sign, between 1/16 and 1 in magnitude.
std::vector<uint16_t> makeWeights(Random& random) {
  auto weights = random.integers<uint16_t>(rows * columns, 0x2c00, 0x3bff);
  for (uint16_t& weight : weights) weight |= random.integer(0, 1) << 15;
  return weights;
}

double normalHalfToDouble(uint16_t bits) {
  const double magnitude = (1024 + (bits & 0x3ff)) * 0x1p-25 * (1 << (bits >> 10 & 0x1f));
  return bits >> 15 ? -magnitude : magnitude;
}

void halfMatvec(Bench& bench) {
  Random random;
  const auto weights = makeWeights(random);
  const auto x = random.reals(columns, -1, 1);
  const auto y = bench.output<float>(rows);
  const Kernel kernel(bench.build("half_matvec.cl"), "matvec");
  kernel.setArguments(bench.input(weights), bench.input(x), y, columns);

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) {
      bench.enqueue(kernel, Grid({rows * groupSize}, {groupSize}));
    }
  });

  expectAll("y", bench.read(y), [&](int row) {
    Sum sum;
    for (int k = 0; k < columns; ++k) {
      sum.add(normalHalfToDouble(weights[row * columns + k]) * x[k]);
    }
    return sum.inFloat();
  });
}

const Registration halfMatvecWorkload("half_matvec", Group::Kernel, "ml", halfMatvec);

}  // namespace
}  // namespace bench
