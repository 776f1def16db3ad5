#include <cmath>

#include "tests/builtins/elementwise.h"

namespace weft::test {
namespace {

using Relational = ElementwiseTest;

TEST_F(Relational, TrueIsOneInAScalarAndAllOnesInAVector) {
  for (const Scalar& type : floatTypes()) {
    const Number smallestNormal = std::ldexp(1.0L, 1 - std::ilogb(type.highest()));
    const std::pair<const char*, std::function<bool(Number, Number)>> predicates[] = {
        {"isequal(a, b)", std::equal_to()},
        {"isnotequal(a, b)", std::not_equal_to()},
        {"isgreater(a, b)", std::greater()},
        {"isgreaterequal(a, b)", std::greater_equal()},
        {"isless(a, b)", std::less()},
        {"islessequal(a, b)", std::less_equal()},
        {"islessgreater(a, b)", [](Number a, Number b) { return std::islessgreater(a, b); }},
        {"isordered(a, b)", [](Number a, Number b) { return !std::isunordered(a, b); }},
        {"isunordered(a, b)", [](Number a, Number b) { return std::isunordered(a, b); }},
        {"isnan(a)", [](Number a, Number) { return std::isnan(a); }},
        {"isinf(a)", [](Number a, Number) { return std::isinf(a); }},
        {"isfinite(a)", [](Number a, Number) { return std::isfinite(a); }},
        {"isnormal(a)", [=](Number a, Number) { return std::isfinite(a) && std::fabs(a) >= smallestNormal; }},
        {"signbit(a)", [](Number a, Number) { return std::signbit(a); }},
    };
    for (int width : {1, 3}) {
      std::vector<Case> cases;
      for (const auto& [expression, holds] : predicates)
        cases.push_back(
            {expression, type.withSign(true), [&](auto x) { return holds(x[0], x[1]) * (width == 1 ? 1 : -1); }});
      expectCases(type, width, cases);
    }
  }
}

TEST_F(Relational, SelectTestsAScalarForZeroAndAVectorForItsTopBit) {
  for (const Scalar& t : integerTypes()) {
    const Case bitselect{
        "bitselect(a, b, c)", t, [&](auto x) {
          return t.valueOf((t.patternOf(x[0]) & ~t.patternOf(x[2])) | (t.patternOf(x[1]) & t.patternOf(x[2])));
        }};
    expectCases(t, 1, {bitselect, {"select(a, b, c)", t, [](auto x) { return x[x[2] != 0]; }}});
    expectCases(t, 8,
                {bitselect, {"select(a, b, c)", t, [&](auto x) { return x[t.patternOf(x[2]) >> (t.bits - 1)]; }}});
  }
}

TEST_F(Relational, AnyAndAllLookAtTopBits) {
  const auto out = makeBuffer<int>(16);
  run(buildKernel(R"(kernel void k(global int2* out) {
        int i = get_global_id(0);
        short3 mask = (short3)(i << 15, i << 14, i << 13) | (short)1;
        out[i] = (int2)(any(mask), all(mask));
      })"),
      {{8}}, out);
  EXPECT_EQ(read(out), (std::vector{0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1}));
}

TEST_F(Relational, ShufflesIgnoreHighMaskBits) {
  const auto out = makeBuffer<float>(8);
  run(buildKernel(R"(kernel void k(global uint4* mask, global float4* out) {
        out[0] = shuffle((float2)(10, 11), *mask);
        out[1] = shuffle2((float4)(0, 1, 2, 3), (float4)(4, 5, 6, 7), *mask);
      })"),
      {{1}}, makeBuffer<uint32_t>({7, 0x80000002, 12, 9}), out);
  EXPECT_EQ(read(out), (std::vector<float>{11, 10, 10, 11, 7, 2, 4, 1}));
}

}  // namespace
}  // namespace weft::test
