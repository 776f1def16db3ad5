// The scene of path_tracer.cl, and a double-precision tracer that draws the same random numbers.
#pragma once

#include <cstdint>
#include <span>

#include "benchmarks/harness/opencl.h"

namespace bench::pathTracer {

inline constexpr int width = 320;
inline constexpr int height = 200;
inline constexpr int samples = 4;

enum class Material : cl_int { Diffuse, Mirror, Light };

struct Sphere {
  cl_float3 centre;
  cl_float3 colour;
  cl_float radius;
  Material material;
};

struct Vector {
  double x, y, z;
};

Vector renderPixel(std::span<const Sphere> scene, int x, int y, uint32_t seed);

}  // namespace bench::pathTracer
