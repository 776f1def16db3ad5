// Lattice Boltzmann flow around a cylinder: a private array, constant tables and periodic indices.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int width = 500;
constexpr int height = 250;
constexpr int cells = width * height;
constexpr int steps = 8;
constexpr float relaxation = 1.2f;

struct Direction {
  int x;
  int y;
  double weight;
  int opposite;
};

constexpr int directionCount = 9;
constexpr Direction directions[directionCount] = {{0, 0, 4. / 9, 0},   {1, 0, 1. / 9, 3},    {0, 1, 1. / 9, 4},
                                                  {-1, 0, 1. / 9, 1},  {0, -1, 1. / 9, 2},   {1, 1, 1. / 36, 7},
                                                  {-1, 1, 1. / 36, 8}, {-1, -1, 1. / 36, 5}, {1, -1, 1. / 36, 6}};

using Populations = std::array<double, directionCount>;

Populations collide(Populations cell) {
  double density = 0, momentumX = 0, momentumY = 0;
  for (int q = 0; q < directionCount; ++q) {
    density += cell[q];
    momentumX += cell[q] * directions[q].x;
    momentumY += cell[q] * directions[q].y;
  }
  const double u = momentumX / density, v = momentumY / density;
  for (int q = 0; q < directionCount; ++q) {
    const double along = directions[q].x * u + directions[q].y * v;
    const double shape = 1 + 3 * along + 4.5 * along * along - 1.5 * (u * u + v * v);
    cell[q] += relaxation * (directions[q].weight * density * shape - cell[q]);
  }
  return cell;
}

std::vector<double> afterOneStep(const std::vector<double>& now, const std::vector<uint8_t>& solid) {
  std::vector<double> next(now.size());
  for (int cell = 0; cell < cells; ++cell) {
    Populations arriving;
    for (int q = 0; q < directionCount; ++q) {
      const int x = (cell % width - directions[q].x + width) % width;
      const int y = (cell / width - directions[q].y + height) % height;
      arriving[q] = now[q * cells + y * width + x];
    }
    const Populations collided = collide(arriving);
    for (int q = 0; q < directionCount; ++q) {
      next[q * cells + cell] = solid[cell] ? arriving[directions[q].opposite] : collided[q];
    }
  }
  return next;
}

std::vector<uint8_t> makeCylinder() {
  constexpr int radius = height / 6;
  std::vector<uint8_t> solid(cells);
  for (int cell = 0; cell < cells; ++cell) {
    solid[cell] = std::hypot(cell % width - width / 4, cell / width - height / 2) < radius;
  }
  return solid;
}

void lbm(Bench& bench) {
  auto initial = Random().reals(directionCount * cells, 0.9, 1.1);
  for (size_t i = 0; i < initial.size(); ++i) initial[i] *= directions[i / cells].weight;
  const auto solid = makeCylinder();
  const auto solidBuffer = bench.input(solid);
  const std::array lattices = {bench.inOut(initial), bench.output<float>(initial.size())};
  const Kernel kernel(bench.build("lbm.cl"), "stream_collide");

  bench.time([&] {
    for (int step = 0; step < steps; ++step) {
      bench.launch(kernel, Grid({width, height}, {64, 2}), lattices[step % 2], lattices[1 - step % 2], solidBuffer,
                   width, height, relaxation);
    }
  });

  std::vector<double> expected(initial.begin(), initial.end());
  for (int step = 0; step < steps; ++step) expected = afterOneStep(expected, solid);
  // The scheme is stable here, and a step adds some twenty roundings of values below 1/2.
  expectNear("populations", bench.read(lattices[steps % 2]), expected, steps * 5 * floatUlp);
}

const Registration lbmWorkload("lbm", Group::Kernel, "stencil", lbm);

}  // namespace
}  // namespace bench
