// Colour conversion of a video frame held as uchar4 pixels in a buffer.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int width = 1920;
constexpr int height = 1080;
constexpr int launches = 2;

double convertedChannel(const uint8_t* rgba, int channel) {
  const double luma = 0.299 * rgba[0] + 0.587 * rgba[1] + 0.114 * rgba[2];
  const double channels[] = {luma, 128 + (rgba[2] - luma) / 1.772, 128 + (rgba[0] - luma) / 1.402, double(rgba[3])};
  return std::min(channels[channel], 255.0);
}

void rgbaToYcbcr(Bench& bench) {
  const auto rgba = Random().randomBits<uint8_t>(4 * width * height);
  const auto source = bench.input(rgba);
  const auto target = bench.output<uint8_t>(rgba.size());
  const Kernel kernel(bench.build("rgba_to_ycbcr.cl"), "rgba_to_ycbcr");

  bench.time([&] {
    for (int launch = 0; launch < launches; ++launch) {
      bench.launch(kernel, Grid({width, height}, {16, 16}), source, target, width, height);
    }
  });

  // Half a level for rounding, and a little for float arithmetic to break a tie either way.
  expectAll("ycbcr", bench.read(target),
            [&](int i) { return Expected{convertedChannel(&rgba[i - i % 4], i % 4), 0.501}; });
}

const Registration rgbaToYcbcrWorkload("rgba_to_ycbcr", Group::Kernel, "streaming", rgbaToYcbcr);

}  // namespace
}  // namespace bench
