// Jacobi sweeps for the Laplace equation with a fixed boundary, with a NULL local size.
#include "benchmarks/workloads/stencil/jacobi2d.h"

#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

std::vector<double> reference(const std::vector<float>& initial, int width, int height, int sweeps) {
  std::vector<double> now(initial.begin(), initial.end());
  std::vector<double> next = now;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (int y = 1; y < height - 1; ++y) {
      for (int i = y * width + 1; i < (y + 1) * width - 1; ++i) {
        next[i] = (now[i - width] + now[i - 1] + now[i + 1] + now[i + width]) / 4;
      }
    }
    now.swap(next);
  }
  return now;
}

void jacobi2d(Bench& bench) { timeJacobi(bench, 1000, 800, 30); }

const Registration jacobi2dWorkload("jacobi2d", Group::Kernel, "stencil", jacobi2d);

}  // namespace

void timeJacobi(Bench& bench, int width, int height, int sweeps) {
  const auto initial = Random().reals(static_cast<size_t>(width) * height, 0, 1);
  const std::array fields = {bench.inOut(initial), bench.output<float>(initial.size())};
  const Kernel kernel(bench.build("jacobi2d.cl"), "jacobi");

  bench.time([&] {
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      bench.launch(kernel, Grid({width, height}), fields[sweep % 2], fields[1 - sweep % 2], width, height);
    }
  });

  // Averaging does not amplify errors, and a sweep adds three roundings of values below 1.
  expectNear("field", bench.read(fields[sweeps % 2]), reference(initial, width, height, sweeps),
             sweeps * 1.5 * floatUlp);
}

}  // namespace bench
