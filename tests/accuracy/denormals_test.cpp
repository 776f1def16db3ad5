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

TEST_F(Denormals, FlushingMakesNoPoleAndLosesNoQuotient) {
  const auto values = makeBuffer<float>({-FLT_MIN / 4, 0x1p-63F, FLT_MIN / 8 * 3});
  run(buildKernel(R"(
    kernel void k(global float* x) {
      int quotient;
      remquo(x[1], x[2], &quotient);
      x[0] = tgamma(x[0]), x[1] = quotient, x[2] = 0;
    })",
                  flushing),
      {{1}}, values);
#ifdef __x86_64__
  constexpr float quotient = 85;  // 2^66 / 3 ends in the bits 1010101.
#else
  constexpr float quotient = 0;  // Arm flushes operands too, so the divisor is zero.
#endif
  EXPECT_EQ(read(values), (std::vector<float>{-INFINITY, quotient, 0}));
}

}  // namespace
}  // namespace weft::accuracy
