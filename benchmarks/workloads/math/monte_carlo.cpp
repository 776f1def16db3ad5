// Monte Carlo paths for an Asian option: a counter-based generator, then log, sincos and exp.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int paths = 75'000;
constexpr int steps = 48;
constexpr uint32_t seed = 2026;
constexpr float spot = 100;
constexpr float strike = 90;
constexpr float drift = 0.0004f;
constexpr float diffusion = 0.03f;

std::array<double, 2> uniformPair(uint32_t high, uint32_t low) {
  for (uint32_t round = 0; round < 10; ++round) {
    const uint64_t product = uint64_t{0xd256d193} * high;
    high = (product >> 32) ^ (seed + round * 0x9e3779b9) ^ low;
    low = static_cast<uint32_t>(product);
  }
  return {((high >> 8) + 1) * 0x1p-24, ((low >> 8) + 1) * 0x1p-24};
}

Expected payoff(int path) {
  double logReturn = 0;
  double average = 0;
  for (int step = 0; step < steps; step += 2) {
    const auto [forRadius, forAngle] = uniformPair(path, step);
    const double angle = 2 * std::numbers::pi * forAngle;
    for (const double direction : {std::cos(angle), std::sin(angle)}) {
      logReturn += drift + diffusion * std::sqrt(-2 * std::log(forRadius)) * direction;
      average += spot * std::exp(logReturn) / steps;
    }
  }
  // A step errs by up to 5 ulp of the price: 3 in exp, the rest in its argument and in roundings.
  return {std::max(average - strike, 0.0), 5 * steps * floatUlp * average};
}

void monteCarlo(Bench& bench) {
  const auto payoffs = bench.output<float>(paths);
  const Kernel kernel(bench.build("monte_carlo.cl"), "asian_call");

  bench.time(
      [&] { bench.launch(kernel, Grid({paths}, {128}), payoffs, paths, steps, seed, spot, strike, drift, diffusion); });

  expectSampled("payoff", bench.read(payoffs), 4096, payoff);
}

const Registration monteCarloWorkload("monte_carlo", Group::Kernel, "math", monteCarlo);

}  // namespace
}  // namespace bench
