// Prices of European options: exp, log, sqrt and division in float, with a NULL local size.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int count = 1 << 21;
constexpr float rate = 0.03f;
constexpr float volatility = 0.25f;

enum Side { Call = 1, Put = -1 };

double normalCdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }

Expected priceOf(Side side, double spot, double strike, double years) {
  const double sign = side;
  const double spread = volatility * std::sqrt(years);
  const double discounted = strike * std::exp(-rate * years);
  const double middle = std::log(spot / discounted) / spread;
  const double price =
      sign * (spot * normalCdf(sign * (middle + spread / 2)) - discounted * normalCdf(sign * (middle - spread / 2)));
  // Spot and strike each multiply a probability good to some 16 ulp, approximation included.
  return {price, 16 * floatUlp * (spot + strike)};
}

void blackScholes(Bench& bench) {
  Random random;
  const auto spot = random.reals(count, 20, 80);
  const auto strike = random.reals(count, 20, 80);
  const auto years = random.reals(count, 0.25, 5);
  const auto calls = bench.output<float>(count);
  const auto puts = bench.output<float>(count);
  const Kernel kernel(bench.build("black_scholes.cl"), "price");
  kernel.setArguments(bench.input(spot), bench.input(strike), bench.input(years), calls, puts, rate, volatility);

  bench.time([&] { bench.enqueue(kernel, Grid({count})); });

  expectSampled("call", bench.read(calls), 32768, [&](int i) { return priceOf(Call, spot[i], strike[i], years[i]); });
  expectSampled("put", bench.read(puts), 32768, [&](int i) { return priceOf(Put, spot[i], strike[i], years[i]); });
}

const Registration blackScholesWorkload("black_scholes", Group::Kernel, "math", blackScholes);

}  // namespace
}  // namespace bench
