// An ordinary OpenCL application: it multiplies two matrices, checks the product and says how fast that was.
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <random>
#include <vector>

namespace {

constexpr int order = 512;

// Written as for a GPU: one work-item for each element of the product.
constexpr const char* source = R"(
kernel void multiply(global const float* a, global const float* b, global float* c, int n) {
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
})";

using Matrix = std::vector<float>;

/// The elements are small integers, so every sum is exact and the check needs no tolerance.
Matrix randomMatrix(unsigned seed) {
  std::minstd_rand random(seed);
  std::uniform_int_distribution element(-8, 8);
  Matrix matrix(order * order);
  std::generate(matrix.begin(), matrix.end(), [&] { return element(random); });
  return matrix;
}

Matrix multiplyOnHost(const Matrix& a, const Matrix& b) {
  Matrix c(order * order);
  for (int row = 0; row < order; row++)
    for (int k = 0; k < order; k++)
      for (int column = 0; column < order; column++)
        c[row * order + column] += a[row * order + k] * b[k * order + column];
  return c;
}

template <class Work>
double secondsFor(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void describe(const cl::Device& device) {
  std::printf("Platform  %s\n", cl::Platform::getDefault().getInfo<CL_PLATFORM_VERSION>().c_str());
  std::printf("Device    %s, %u compute units\n", device.getInfo<CL_DEVICE_NAME>().c_str(),
              device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
}

bool multiplyAndCheck() {
  Matrix a = randomMatrix(1), b = randomMatrix(2), c(order * order);
  const cl::Buffer deviceA(a.begin(), a.end(), /*readOnly=*/true), deviceB(b.begin(), b.end(), /*readOnly=*/true);
  const cl::Buffer deviceC(c.begin(), c.end(), /*readOnly=*/false);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, int> multiply(cl::Program(source, /*build=*/true), "multiply");
  const auto launch = [&] { multiply(cl::NDRange(order, order), deviceA, deviceB, deviceC, order).wait(); };

  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 10; round++) best = std::min(best, secondsFor(launch));
  cl::copy(deviceC, c.begin(), c.end());

  const bool right = c == multiplyOnHost(a, b);
  std::printf("Result    the %d x %d matrix product %s the host's\n", order, order, right ? "equals" : "DIFFERS FROM");
  std::printf("Speed     %.2f ms, %.1f GFLOP/s\n", best * 1e3, 2e-9 * order * order * order / best);
  return right;
}

}  // namespace

int main() {
  try {
    describe(cl::Device::getDefault());
    return multiplyAndCheck() ? 0 : 1;
  } catch (const cl::Error& error) {
    if (error.err() == CL_PLATFORM_NOT_FOUND_KHR)
      std::fputs("The ICD loader found no driver\n", stderr);
    else
      std::fprintf(stderr, "%s gave error %d\n", error.what(), error.err());
    return 1;
  }
}
