// Rotation of an RGBA8 image about its centre, through a bilinear sampler.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int width = 1280;
constexpr int height = 720;
constexpr float sine = 0.28f;
constexpr float cosine = 0.96f;

// Interpolates at (x, y), where texel centres have whole coordinates.
double bilinear(const std::vector<uint8_t>& image, double x, double y, int channel) {
  const auto texel = [&](int column, int row) -> double {
    const int pixel = std::clamp(row, 0, height - 1) * width + std::clamp(column, 0, width - 1);
    return image[4 * pixel + channel];
  };
  const int left = std::floor(x);
  const int top = std::floor(y);
  return std::lerp(std::lerp(texel(left, top), texel(left + 1, top), x - left),
                   std::lerp(texel(left, top + 1), texel(left + 1, top + 1), x - left), y - top);
}

void rotate(Bench& bench) {
  const auto image = Random().integers<uint8_t>(4 * width * height, 0, 250);
  const auto source = bench.inputImage(width, height, image);
  const auto target = bench.outputImage<uint8_t>(width, height);
  const Kernel kernel(bench.build("rotate.cl"), "rotate_image");

  bench.time([&] { bench.launch(kernel, Grid({width, height}, {16, 16}), source, target, sine, cosine); });

  // A write may err by 0.6 of a level, and 8-bit filter weights, as on GPUs, by another level.
  constexpr double tolerance = 1.6;
  expectSampled("rotated", bench.read(target), 131072, [&](int i) {
    constexpr double centreX = (width - 1) / 2.0;
    constexpr double centreY = (height - 1) / 2.0;
    const int row = i / 4 / width, column = i / 4 % width;
    const double x = column - centreX;
    const double y = row - centreY;
    return Expected{bilinear(image, centreX + cosine * x - sine * y, centreY + sine * x + cosine * y, i % 4),
                    tolerance};
  });
}

const Registration rotateWorkload("rotate", Group::Kernel, "image", rotate);

}  // namespace
}  // namespace bench
