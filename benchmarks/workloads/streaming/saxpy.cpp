// y += a * x in place, several times over. The length is no multiple of the work-group size.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int count = 3'000'001;
constexpr int launches = 12;
constexpr float scale = 0.3f;

void saxpy(Bench& bench) {
  Random random;
  const auto x = random.reals(count, -1, 1);
  const auto y = random.reals(count, -1, 1);
  const auto xBuffer = bench.input(x);
  const auto yBuffer = bench.inOut(y);
  const Kernel kernel(bench.build("saxpy.cl"), "saxpy");

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) {
      bench.launch(kernel, Grid({count}, {256}), scale, xBuffer, yBuffer, count);
    }
  });

  // Each launch rounds twice, at a magnitude of at most 1 + launches * scale.
  constexpr double tolerance = launches * floatUlp * (1 + launches * scale);
  expectAll("y", bench.read(yBuffer),
            [&](int i) { return Expected{y[i] + double{scale} * launches * x[i], tolerance}; });
}

const Registration saxpyWorkload("saxpy", Group::Kernel, "streaming", saxpy);

}  // namespace
}  // namespace bench
