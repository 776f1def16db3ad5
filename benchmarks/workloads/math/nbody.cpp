// All-pairs gravity on float4 bodies, staged through local memory.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int bodyCount = 4096;
constexpr int groupSize = 128;
constexpr float softening = 0.01f;

Expected acceleration(const std::vector<float>& bodies, int body, int axis) {
  if (axis == 3) return exactly(0);
  Sum sum;
  for (int other = 0; other < bodyCount; ++other) {
    const auto offset = [&](int k) { return double{bodies[4 * other + k]} - bodies[4 * body + k]; };
    const double square = offset(0) * offset(0) + offset(1) * offset(1) + offset(2) * offset(2) + softening;
    sum.add(bodies[4 * other + 3] * offset(axis) / (square * std::sqrt(square)));
  }
  return sum.inFloat(/*termUlps=*/16);  // Mostly the cube of rsqrt.
}

void nbody(Bench& bench) {
  const auto bodies = Random().reals(4 * bodyCount, 0, 1);
  const auto source = bench.input(bodies);
  const auto target = bench.output<float>(bodies.size());
  const Kernel kernel(bench.build("nbody.cl"), "accelerate");

  bench.time([&] {
    bench.launch(kernel, Grid({bodyCount}, {groupSize}), source, target, LocalArray<cl_float4>{groupSize}, bodyCount,
                 softening);
  });

  expectSampled("acceleration", bench.read(target), 1024, [&](int i) { return acceleration(bodies, i / 4, i % 4); });
}

const Registration nbodyWorkload("nbody", Group::Kernel, "math", nbody);

}  // namespace
}  // namespace bench
