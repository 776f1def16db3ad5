#include "benchmarks/workloads/irregular/path_tracer_reference.h"

#include <cmath>
#include <numbers>

namespace bench::pathTracer {
namespace {

constexpr int maxBounces = 6;
constexpr double minDistance = 0.01;

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vector operator*(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vector operator*(double scale, Vector a) { return {scale * a.x, scale * a.y, scale * a.z}; }
double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vector normalized(Vector a) { return 1 / std::sqrt(dot(a, a)) * a; }
Vector toVector(cl_float3 a) { return {a.s[0], a.s[1], a.s[2]}; }

double nextRandom(uint32_t& state) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return (state >> 8) * 0x1p-24;
}

Vector randomDirection(uint32_t& state) {
  const double polar = std::acos(1 - 2 * nextRandom(state));
  const double azimuth = 2 * std::numbers::pi * nextRandom(state);
  return {std::sin(polar) * std::cos(azimuth), std::sin(polar) * std::sin(azimuth), std::cos(polar)};
}

// Infinite if the ray misses.
double distanceTo(const Sphere& sphere, Vector origin, Vector direction) {
  const Vector toCentre = toVector(sphere.centre) - origin;
  const double along = dot(toCentre, direction);
  const Vector across = toCentre - along * direction;
  const double halfChordSquared = double{sphere.radius} * sphere.radius - dot(across, across);
  if (halfChordSquared < 0) return INFINITY;
  const double distance = along - std::sqrt(halfChordSquared);
  return distance > minDistance ? distance : INFINITY;
}

Vector radiance(std::span<const Sphere> scene, Vector origin, Vector direction, int bounces, uint32_t& state) {
  if (bounces == maxBounces) return {0, 0, 0};
  const Sphere* hit = nullptr;
  double nearest = INFINITY;
  for (const Sphere& sphere : scene) {
    if (const double distance = distanceTo(sphere, origin, direction); distance < nearest) {
      nearest = distance;
      hit = &sphere;
    }
  }
  if (hit == nullptr) return Vector{1, 1, 1} - (direction.y + 1) / 2 * Vector{0.5, 0.3, 0};
  if (hit->material == Material::Light) return 4 * toVector(hit->colour);

  const Vector point = origin + nearest * direction;
  const Vector normal = normalized(point - toVector(hit->centre));
  const Vector onward = hit->material == Material::Mirror ? direction - 2 * dot(direction, normal) * normal
                                                          : normalized(normal + 0.999 * randomDirection(state));
  return toVector(hit->colour) * radiance(scene, point, onward, bounces + 1, state);
}

}  // namespace

Vector renderPixel(std::span<const Sphere> scene, int x, int y, uint32_t seed) {
  Vector total{};
  for (int sample = 0; sample < samples; ++sample) {
    const double right = x + nextRandom(seed) - width / 2.0;
    const double up = height / 2.0 - y - nextRandom(seed);
    total = total + radiance(scene, {0, 0, 0}, normalized({right, up, height}), 0, seed);
  }
  return 1.0 / samples * total;
}

}  // namespace bench::pathTracer
