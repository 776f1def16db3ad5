// A batch of complex FFTs, each in the local memory of one work-group.
#include <complex>

#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int passes = 9;
constexpr int length = 1 << passes;
constexpr int signalCount = 1536;

void fft(Bench& bench) {
  const auto signals = Random().reals(2 * length * signalCount, -1, 1);
  const auto source = bench.input(signals);
  const auto target = bench.output<float>(signals.size());
  const Kernel kernel(bench.build("fft.cl"), "fft");
  const Grid grid({signalCount * length / 2}, {length / 2});

  bench.time([&] { bench.launch(kernel, grid, source, target); });

  std::vector<std::complex<double>> roots(length);
  for (int i = 0; i < length; ++i) roots[i] = std::polar(1.0, -2 * std::numbers::pi * i / length);
  // A pass errs by up to 16 ulp (angle, sine, product) of the inputs' summed magnitudes.
  constexpr double tolerance = passes * 16 * floatUlp * length;
  expectSampled("spectra", bench.read(target), 8192, [&](int i) {
    const float* signal = &signals[i - i % (2 * length)];
    const int frequency = i / 2 % length;
    std::complex<double> sum;
    for (int t = 0; t < length; ++t) {
      sum += std::complex<double>(signal[2 * t], signal[2 * t + 1]) * roots[frequency * t % length];
    }
    return Expected{i % 2 == 0 ? sum.real() : sum.imag(), tolerance};
  });
}

const Registration fftWorkload("fft", Group::Kernel, "barrier", fft);

}  // namespace
}  // namespace bench
