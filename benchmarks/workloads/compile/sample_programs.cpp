#include "benchmarks/workloads/compile/sample_programs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <stdexcept>

namespace bench {
namespace {

using Values = std::vector<float>;

double twice(const Values& in, int i) { return 2.0 * in[i]; }

// The midpoint method, with steps so small that it agrees with the kernel's method to 1e-6.
double swing(const Values& in, int i) {
  constexpr int steps = 500;
  constexpr double dt = 1.0 / steps;
  const auto torque = [](double angle, double speed) { return -std::sin(angle) - 0.1 * speed; };
  double angle = in[i];
  double speed = 0;
  for (int step = 0; step < steps; ++step) {
    const double middleSpeed = speed + dt / 2 * torque(angle, speed);
    speed += dt * torque(angle + dt / 2 * speed, middleSpeed);
    angle += dt * middleSpeed;
  }
  return angle;
}

// Of function(in[k]) for `count` indices from `first`, clamped to the array.
double mean(double (*function)(double), const Values& in, int first, int count) {
  double sum = 0;
  for (int k = first; k < first + count; ++k) {
    sum += function(in[std::clamp<int>(k, 0, in.size() - 1)]);
  }
  return sum / count;
}

double runningMean(const Values& in, int i) {
  const int before = i % sampleGroupSize;
  return mean([](double x) { return x; }, in, i - before, before + 1);
}

// The sum over all permutations.
double determinant(const Values& in, int i) {
  std::array columns = {0, 1, 2, 3};
  double sum = 0;
  do {
    double term = 1;
    for (int row = 0; row < 4; ++row) {
      term *= in[(i + 4 * row + columns[row]) % in.size()];
      for (int above = 0; above < row; ++above) term *= columns[above] > columns[row] ? -1 : 1;
    }
    sum += term;
  } while (std::ranges::next_permutation(columns).found);
  return sum;
}

double fractalNoise(const Values& in, int i) {
  const auto latticeValue = [](int cell) {
    const uint32_t bits = cell * 0x9e3779b9u;
    return ((bits ^ bits >> 15) * 0x85ebca6bu >> 8) * 0x1p-24;
  };
  double sum = 0;
  for (int frequency = 2; frequency <= 32; frequency *= 2) {
    const int cell = std::floor(in[i] * frequency);
    const double t = double{in[i]} * frequency - cell;
    sum += std::lerp(latticeValue(cell), latticeValue(cell + 1), t * t * (3 - 2 * t)) / frequency;
  }
  return sum;
}

struct LibraryFunction {
  const char* name;
  double (*evaluate)(double);
};

constexpr LibraryFunction libraryFunctions[] = {
    {"leaky_relu", [](double x) { return std::max(x, 0.1 * x); }},
    {"hard_swish", [](double x) { return x * std::clamp(x + 0.5, 0.0, 1.0); }},
    {"softsign", [](double x) { return x / (1 + std::abs(x)); }},
    {"sigmoid", [](double x) { return 1 / (1 + std::exp(-x)); }},
    {"softplus", [](double x) { return std::log1p(std::exp(x)); }},
    {"squash", [](double x) { return std::tanh(x); }},
    {"ripple", [](double x) { return std::sin(4 * x); }},
    {"gamma_curve", [](double x) { return std::pow(std::abs(x), 2.2); }},
};

std::vector<SampleKernel> libraryKernels() {
  std::vector<SampleKernel> kernels;
  for (const LibraryFunction& function : libraryFunctions) {
    const std::string name = function.name;
    const auto f = function.evaluate;
    const auto map = [f](const Values& in, int i) { return f(in[i]); };
    const auto centre = [f](const Values& in, int i) {
      return f(in[i]) - mean(f, in, i - i % sampleGroupSize, sampleGroupSize);
    };
    const auto smooth = [f](const Values& in, int i) { return mean(f, in, i - 2, 5); };
    kernels.push_back({"map_" + name, map});
    kernels.push_back({"centre_" + name, centre});
    kernels.push_back({"smooth_" + name, smooth});
  }
  return kernels;
}

}  // namespace

std::vector<SampleKernel> kernelsOf(std::string_view file) {
  if (file == "tiny_program.cl") return {{"twice", twice}};
  if (file == "medium_program.cl") {
    return {
        {"swing", swing}, {"running_mean", runningMean}, {"determinant", determinant}, {"fractal_noise", fractalNoise}};
  }
  if (file == "large_program.cl") return libraryKernels();
  throw std::invalid_argument("not a sample program: " + std::string(file));
}

}  // namespace bench
