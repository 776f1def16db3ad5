// A small path tracer: structs, float3, pointers to private variables, and paths that diverge.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/irregular/path_tracer_reference.h"

namespace bench::pathTracer {
namespace {

// Twelve balls on top of a large one, which is the ground.
std::vector<Sphere> makeScene(Random& random) {
  const auto real = [&](double low, double high) { return float(random.real(low, high)); };
  std::vector<Sphere> scene = {{{{0, -31, 5}}, {{0.6f, 0.6f, 0.5f}}, 30, Material::Diffuse}};
  for (int ball = 0; ball < 12; ++ball) {
    const Material material = ball % 6 == 5 ? Material::Light : ball % 3 == 0 ? Material::Mirror : Material::Diffuse;
    const int row = ball / 4, column = ball % 4;
    scene.push_back({.centre = {{column * 1.5f - 2.25f, real(-0.5, 0.9), row * 1.5f + 3.5f}},
                     .colour = {{real(0.3, 0.95), real(0.3, 0.95), real(0.3, 0.95)}},
                     .radius = real(0.45, 0.7),
                     .material = material});
  }
  return scene;
}

// In float, a ray that grazes a sphere may hit where the reference misses, and each bounce off a
// ball magnifies errors. So a few pixels may differ; a bug in tracing changes far more of them.
void expectMostPixelsRight(const std::vector<float>& pixels, const std::vector<Sphere>& scene,
                           const std::vector<uint32_t>& seeds) {
  constexpr int checked = 8192;
  constexpr double tolerance = 1e-3;  // A quarter of a level of an 8-bit image.
  int missesLeft = checked / 1000;
  expectOverwritten("pixels", pixels);
  for (const size_t i : sampleIndices(seeds.size(), checked)) {
    const auto [red, green, blue] = renderPixel(scene, i % width, i / width, seeds[i]);
    const double channels[] = {red, green, blue, 1};
    for (size_t channel = 0; channel < 4; ++channel) {
      const size_t at = 4 * i + channel;
      const Expected expected{channels[channel], tolerance};
      if (matches(pixels[at], expected)) continue;
      if (--missesLeft < 0) {
        throwMismatch("too many pixels differ: pixels", at, pixels[at], expected);
      }
      break;
    }
  }
}

void pathTracer(Bench& bench) {
  Random random;
  const auto scene = makeScene(random);
  const auto seeds = random.integers<uint32_t>(width * height, 1, UINT32_MAX);
  const auto pixels = bench.output<float>(4 * seeds.size());
  const Kernel kernel(bench.build("path_tracer.cl"), "render");
  kernel.setArguments(pixels, bench.input(seeds), bench.input(scene), int(scene.size()), width, height, samples);

  bench.time([&] { bench.enqueue(kernel, Grid({width, height}, {8, 8})); });

  expectMostPixelsRight(bench.read(pixels), scene, seeds);
}

const Registration pathTracerWorkload("path_tracer", Group::Kernel, "irregular", pathTracer);

}  // namespace
}  // namespace bench::pathTracer
