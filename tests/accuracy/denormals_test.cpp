#include <cfloat>
#include <cmath>

#include "tests/support/fixture.h"

namespace weft::accuracy {
namespace {

using Denormals = test::DeviceTest;

constexpr char flushing[] = "-cl-denorms-are-zero";

TEST_F(Denormals, AreFlushedOnlyInKernelsThatAsk) {
  const std::string source = "kernel void k(global float* x) { x[get_global_id(0)] /= 2; }";
  for (const bool flushes : {false, true, false}) {
    const auto values = makeBuffer<float>({FLT_MIN, 2 * FLT_MIN});
    run(buildKernel(source, flushes ? flushing : ""), {{2}}, values);
    EXPECT_EQ(read(values), (std::vector{flushes ? 0 : FLT_MIN / 2, FLT_MIN}));
    const volatile float onTheHost = FLT_MIN;
    EXPECT_GT(onTheHost / 2, 0);
  }
}

// The quotient rounds up to a whole number, which leaves a negative denormal on the way.
TEST_F(Denormals, FlushingLeavesANormalRemainderExact) {
  const float divisor = std::nextafter(2 * FLT_MIN, 1.0F);
  std::vector<float> dividends, wanted;
  for (int times = 1; times <= 64; times++) {
    dividends.push_back(static_cast<float>(times) * divisor);
    const float rest = std::fmod(dividends.back(), divisor);
    wanted.push_back(std::isnormal(rest) ? rest : 0);
  }
  const auto values = makeBuffer(dividends);
  run(buildKernel("kernel void k(global float* x, float y) { x[get_global_id(0)] = fmod(x[get_global_id(0)], y); }",
                  flushing),
      {{dividends.size()}}, values, divisor);
  EXPECT_EQ(read(values), wanted);
}

TEST_F(Denormals, AreZerosToComparisonsAndToArithmeticAlike) {
  const auto values = makeBuffer<float>({FLT_MIN / 2, -FLT_MIN / 4, FLT_MIN});
  run(buildKernel(R"(
    kernel void k(global float* values) {
      float x = values[get_global_id(0)];
      values[get_global_id(0)] = x != 0 && isfinite(x) ? FLT_MIN / x : 7 + x * FLT_MAX;
    })",
                  flushing),
      {{values.count}}, values);
  EXPECT_EQ(read(values), (std::vector<float>{7, 7, 1}));
}

TEST_F(Denormals, AreNotChosenInPlaceOfZero) {
  const auto values = makeBuffer(std::vector(4, -FLT_MIN / 2));
  run(buildKernel(R"(
    kernel void k(global float* x) {
      x[0] = sign(x[0]), x[1] = clamp(x[1], 0.0f, 1.0f), x[2] = fmax(x[2], 0), x[3] = normalize(x[3]);
    })",
                  flushing),
      {{1}}, values);
  EXPECT_EQ(read(values), std::vector(4, 0.0F));
}

TEST_F(Denormals, AreZerosAsConstantsToo) {
  const auto values = makeBuffer<double>(4);
  run(buildKernel(R"(
    kernel void k(global double* x) {
      const float tiny = 0x1p-127f, zero = x[0];
      x[0] = logb(tiny), x[1] = atan2(tiny, zero), x[2] = pow(x[2], 0x1p-1023), x[3] = logb(0x1p-1023);
    })",
                  flushing),
      {{1}}, values);
  EXPECT_EQ(read(values), (std::vector<double>{-INFINITY, 0, 1, -INFINITY}));
}

TEST_F(Denormals, OfHalfAreKeptAsConstantsToo) {
  const auto values = makeBuffer<float>({0x1p-24F, 0});
  run(buildKernel(R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    half twice(half x) { return x == 0 ? 1 : x + x; }
    kernel void k(global float* x) { x[0] = twice(x[0]), x[1] = twice(0x1p-24h); })",
                  flushing),
      {{1}}, values);
  EXPECT_EQ(read(values), std::vector(2, 0x1p-23F));
}

TEST_F(Denormals, DoNotSpoilAnFmaOfNormalNumbers) {
  const auto values = makeBuffer<double>({0x1.05d8503445f59p-1013, -0x1.d3cf47ec8293cp+4, -0x1.3f52cd70169d7p-1004});
  run(buildKernel("kernel void k(global double* x) { x[0] = fma(x[0], x[1], x[2]); }", flushing), {{1}}, values);
  EXPECT_EQ(read(values)[0], -0x1.4e46ba5e5f864p-1004);
}

TEST_F(Denormals, OfFloatAreFlushedAndThoseOfHalfAreKeptInEveryRoundingMode) {
  const auto values = makeBuffer<double>({FLT_MIN / 2, 1e-60, 0, 0});
  run(buildKernel(R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    kernel void k(global double* x) {
      x[2] = convert_half_rtp(x[1]), x[3] = convert_half_rtn(-x[0]);
      x[1] = as_uint(convert_float_rtp(x[0])), x[0] = as_uint(convert_float_rtn(-x[0])) << 1;
    })",
                  flushing),
      {{1}}, values);
  EXPECT_EQ(read(values), (std::vector{0.0, 0.0, 0x1p-24, -0x1p-24}));
}

TEST_F(Denormals, KeepTheirNeighboursWhenFlushed) {
  const std::vector<float> tiny{0, FLT_TRUE_MIN, -FLT_TRUE_MIN, FLT_MIN / 2, -FLT_MIN / 2, FLT_MIN, -FLT_MIN};
  const auto from = makeBuffer(tiny), results = makeBuffer<float>(tiny.size());
  const test::Kernel kernel = buildKernel(R"(
    kernel void k(global float* x, float y, global float* out) { out[get_global_id(0)] = nextafter(x[get_global_id(0)], y); }
  )",
                                          flushing);
  for (const float to : tiny) {
    run(kernel, {{tiny.size()}}, from, to, results);
    std::vector<float> wanted = tiny;
    for (float& each : wanted) each = std::nextafter(each, to);
    EXPECT_EQ(read(results), wanted) << "towards " << to;
  }
}

}  // namespace
}  // namespace weft::accuracy
