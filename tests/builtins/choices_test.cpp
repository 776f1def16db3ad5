// Minima, maxima and choices between floats, where processors' own instructions differ.
#include <bit>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

constexpr uint32_t signallingNan = 0x7f800001, negativeZero = 0x80000000;
constexpr uint32_t bits(float value) { return std::bit_cast<uint32_t>(value); }

class Choices : public DeviceTest {
 protected:
  /// The bits of an expression of x, in each work-item of one sub-group.
  std::vector<uint32_t> evaluate(const std::string& expression, const std::vector<uint32_t>& inputs) {
    const auto values = makeBuffer(inputs);
    run(buildKernel("kernel void k(global float* p) { float x = p[get_global_id(0)]; p[get_global_id(0)] = " +
                        expression + "; }",
                    "-cl-std=CL3.0"),
        {{inputs.size()}, {inputs.size()}}, values);
    return read(values);
  }
  static std::vector<uint32_t> all(uint32_t value) { return std::vector(16, value); }
};

TEST_F(Choices, PassOverASignallingNan) {
  EXPECT_EQ(evaluate("fmax(x, 2.f)", all(signallingNan)), all(bits(2)));
  EXPECT_EQ(evaluate("clamp(x, 1.f, 3.f)", all(signallingNan)), all(bits(1)));
  EXPECT_EQ(evaluate("x > 2.f ? x : 2.f", all(signallingNan)), all(bits(2)));
  EXPECT_EQ(evaluate("convert_uint_sat_rtz(x)", all(signallingNan)), all(0));
}

TEST_F(Choices, KeepTheZeroThatWasWritten) {
  EXPECT_EQ(evaluate("x < 0.f ? x : 0.f", all(negativeZero)), all(0));
  EXPECT_EQ(evaluate("x < 0.f ? 0.f : x", all(negativeZero)), all(negativeZero));
}

TEST_F(Choices, AReductionLosesNoNumberBesideASignallingNan) {
  std::vector<uint32_t> inputs = all(signallingNan);
  inputs[3] = bits(1), inputs[6] = bits(5);
  EXPECT_EQ(evaluate("sub_group_reduce_min(x)", inputs), all(bits(1)));
  EXPECT_EQ(evaluate("sub_group_reduce_max(x)", inputs), all(bits(5)));
}

}  // namespace
}  // namespace weft::test
