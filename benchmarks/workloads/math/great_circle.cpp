// Distances on a sphere by the haversine formula: sin, cos, pow and atan2 in double precision.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int count = 500'000;
constexpr double radius = 6371;

std::array<double, 3> unitVector(const double* place) {
  const double latitude = place[0] * std::numbers::pi / 180;
  const double longitude = place[1] * std::numbers::pi / 180;
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
}

Expected distance(const double* from, const double* to) {
  const auto a = unitVector(from);
  const auto b = unitVector(to);
  const double chord = std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
  // The functions' allowed errors add up to 50 ulp, which atan2 amplifies at most fourfold here.
  return {2 * radius * std::asin(chord / 2), 256 * doubleUlp * radius};
}

void greatCircle(Bench& bench) {
  Random random;
  // The range keeps places from being antipodal, where the formula is ill-conditioned.
  const auto from = random.reals<double>(2 * count, -60, 60);
  const auto to = random.reals<double>(2 * count, -60, 60);
  const auto distances = bench.output<double>(count);
  const Kernel kernel(bench.build("great_circle.cl"), "great_circle");
  kernel.setArguments(bench.input(from), bench.input(to), distances, radius, count);

  bench.time([&] { bench.enqueue(kernel, Grid({count}, {256})); });

  expectSampled("distance", bench.read(distances), 32768, [&](int i) { return distance(&from[2 * i], &to[2 * i]); });
}

const Registration greatCircleWorkload("great_circle", Group::Kernel, "math", greatCircle);

}  // namespace
}  // namespace bench
