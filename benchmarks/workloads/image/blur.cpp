// A separable Gaussian blur of an RGBA8 image, by way of a float image, with a NULL local size.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int width = 800;
constexpr int height = 600;
constexpr int radius = 4;
constexpr int taps = 2 * radius + 1;

std::vector<float> binomialWeights() {
  std::vector<float> weights = {1, 8, 28, 56, 70, 56, 28, 8, 1};
  for (float& weight : weights) weight /= 256;
  return weights;
}

void blur(Bench& bench) {
  const auto image = Random().integers<uint8_t>(4 * width * height, 0, 250);
  const auto weights = binomialWeights();
  const auto weightBuffer = bench.input(weights);
  const auto source = bench.inputImage(width, height, image);
  const auto between = bench.outputImage<float>(width, height);
  const auto target = bench.outputImage<uint8_t>(width, height);
  const Kernel kernel(bench.build("blur.cl"), "blur");
  const Grid grid({width, height});

  bench.time([&] {
    bench.launch(kernel, grid, source, between, weightBuffer, radius, cl_int2{{1, 0}});
    bench.launch(kernel, grid, between, target, weightBuffer, radius, cl_int2{{0, 1}});
  });

  constexpr double tolerance = 0.61;  // A write may err by 0.6 of a level.
  expectSampled("blurred", bench.read(target), 32768, [&](int i) {
    double sum = 0;
    for (int row = 0; row < taps; ++row) {
      for (int column = 0; column < taps; ++column) {
        const int x = std::clamp(i / 4 % width + column - radius, 0, width - 1);
        const int y = std::clamp(i / 4 / width + row - radius, 0, height - 1);
        sum += double{weights[row]} * weights[column] * image[4 * (y * width + x) + i % 4];
      }
    }
    return Expected{sum, tolerance};
  });
}

const Registration blurWorkload("blur", Group::Kernel, "image", blur);

}  // namespace
}  // namespace bench
