// Escape times of the Mandelbrot set: a loop whose trip count differs between neighbours.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int width = 1024;
constexpr int height = 768;
constexpr int limit = 256;
// These make every pixel's coordinates exact in float.
constexpr float left = -2.25f;
constexpr float top = -1.125f;
constexpr float pixelSize = 3.0f / width;

// The iteration is chaotic near the boundary, so this tracks a bound on the error of a float orbit.
// The count must be exact unless the bound leaves an escape test undecided; then it must be at
// least the count up to that test.
Expected escapeTime(int pixel) {
  const int row = pixel / width, column = pixel % width;
  const double cRe = left + column * pixelSize;
  const double cIm = top + row * pixelSize;
  double re = 0, im = 0, error = 0;
  for (int count = 0; count < limit; ++count) {
    const double radius = std::sqrt(re * re + im * im);
    if (std::abs(radius - 2) <= error + 4 * floatUlp) {
      return {(count + limit) / 2.0, (limit - count) / 2.0};
    }
    if (radius > 2) return exactly(count);
    error = (2 * radius + error) * error + 2 * floatUlp * (radius * radius + 2);
    const double nextIm = 2 * re * im + cIm;
    re = (re - im) * (re + im) + cRe;
    im = nextIm;
  }
  return exactly(limit);
}

void mandelbrot(Bench& bench) {
  const auto iterations = bench.output<int>(width * height);
  const Kernel kernel(bench.build("mandelbrot.cl"), "mandelbrot");

  bench.time([&] { bench.launch(kernel, Grid({width, height}), iterations, left, top, pixelSize, limit); });

  expectSampled("iterations", bench.read(iterations), 32768, escapeTime);
}

const Registration mandelbrotWorkload("mandelbrot", Group::Kernel, "irregular", mandelbrot);

}  // namespace
}  // namespace bench
