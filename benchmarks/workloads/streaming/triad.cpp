// a = b + scalar * c in double precision, on 72 MB, with a NULL local size.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int count = 3'000'000;
constexpr int launches = 3;
constexpr double scalar = 0.4;

void triad(Bench& bench) {
  Random random;
  const auto b = random.reals<double>(count, -1, 1);
  const auto c = random.reals<double>(count, -1, 1);
  const auto aBuffer = bench.output<double>(count);
  const auto bBuffer = bench.input(b);
  const auto cBuffer = bench.input(c);
  const Kernel kernel(bench.build("triad.cl"), "triad");

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) {
      bench.launch(kernel, Grid({count}), aBuffer, bBuffer, cBuffer, scalar);
    }
  });

  expectAll("a", bench.read(aBuffer), [&](int i) {
    Sum sum;
    sum.add(b[i]);
    sum.add(scalar * c[i]);
    return sum.inDouble();
  });
}

const Registration triadWorkload("triad", Group::Kernel, "streaming", triad);

}  // namespace
}  // namespace bench
