// A 2D filter with zero padding, whose radius is known only at run time.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int width = 1280;
constexpr int height = 720;
constexpr int radius = 3;
constexpr int side = 2 * radius + 1;

void convolution2d(Bench& bench) {
  Random random;
  const auto image = random.reals(width * height, 0, 1);
  const auto filter = random.reals(side * side, -1, 1);
  const auto source = bench.input(image);
  const auto weights = bench.input(filter);
  const auto target = bench.output<float>(image.size());
  const Kernel kernel(bench.build("convolution2d.cl"), "convolve");

  bench.time(
      [&] { bench.launch(kernel, Grid({width, height}, {16, 16}), source, target, weights, width, height, radius); });

  expectSampled("filtered", bench.read(target), 65536, [&](int i) {
    Sum sum;
    for (int tap = 0; tap < side * side; ++tap) {
      const int x = i % width + tap % side - radius;
      const int y = i / width + tap / side - radius;
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      sum.add(double{image[y * width + x]} * filter[tap]);
    }
    return sum.inFloat();
  });
}

const Registration convolution2dWorkload("convolution2d", Group::Kernel, "stencil", convolution2d);

}  // namespace
}  // namespace bench
