// Heat diffusion in an insulated box: a 7-point stencil on a 3D grid, with clamped indices.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int sizeX = 160;
constexpr int sizeY = 126;
constexpr int sizeZ = 80;
constexpr int steps = 6;
constexpr float rate = 0.1f;

// Exchanges heat across every face that two cells share.
std::vector<double> afterOneStep(const std::vector<double>& now) {
  std::vector<double> next = now;
  const auto exchange = [&](int cell, int neighbour) {
    const double flow = rate * (now[neighbour] - now[cell]);
    next[cell] += flow;
    next[neighbour] -= flow;
  };
  for (int z = 0, cell = 0; z < sizeZ; ++z) {
    for (int y = 0; y < sizeY; ++y) {
      for (int x = 0; x < sizeX; ++x, ++cell) {
        if (x > 0) exchange(cell, cell - 1);
        if (y > 0) exchange(cell, cell - sizeX);
        if (z > 0) exchange(cell, cell - sizeX * sizeY);
      }
    }
  }
  return next;
}

void heat3d(Bench& bench) {
  const auto initial = Random().reals(sizeX * sizeY * sizeZ, 0, 1);
  const std::array fields = {bench.inOut(initial), bench.output<float>(initial.size())};
  const Kernel kernel(bench.build("heat3d.cl"), "diffuse");
  const Grid grid({sizeX, sizeY, sizeZ}, {32, 4, 2});

  bench.time([&] {
    for (int step = 0; step < steps; ++step) {
      bench.launch(kernel, grid, fields[step % 2], fields[1 - step % 2], sizeX, sizeY, sizeZ, rate);
    }
  });

  std::vector<double> expected(initial.begin(), initial.end());
  for (int step = 0; step < steps; ++step) expected = afterOneStep(expected);
  // Averaging does not amplify errors, and a step adds ten roundings of values below 1.
  expectNear("temperature", bench.read(fields[steps % 2]), expected, steps * 5 * floatUlp);
}

const Registration heat3dWorkload("heat3d", Group::Kernel, "stencil", heat3d);

}  // namespace
}  // namespace bench
