#include <algorithm>
#include <bit>
#include <cmath>

#include "tests/builtins/elementwise.h"

namespace weft::test {
namespace {

using Wide = __int128;

/// Only the product of two ulongs overflows a signed 128-bit integer.
Wide highHalf(const Scalar& type, Wide a, Wide b) {
  return type.isSigned ? a * b >> type.bits : static_cast<__uint128_t>(a) * b >> type.bits;
}

Number saturatedMad(const Scalar& type, Wide a, Wide b, Wide c) {
  if (!type.isSigned && highHalf(type, a, b) != 0) return type.highest();
  return std::clamp<Wide>(a * b + c, type.lowest(), type.highest());
}

std::vector<Case> arithmeticCases(const Scalar& t) {
  const Scalar& u = t.withSign(false);
  return {
      {"abs(a)", u, [](auto x) { return std::fabs(x[0]); }},
      {"abs_diff(a, b)", u, [](auto x) { return std::fabs(x[0] - x[1]); }},
      {"add_sat(a, b)", t, [t](auto x) { return t.saturated(x[0] + x[1]); }},
      {"sub_sat(a, b)", t, [t](auto x) { return t.saturated(x[0] - x[1]); }},
      {"hadd(a, b)", t, [](auto x) -> Number { return (Wide(x[0]) + Wide(x[1])) >> 1; }},
      {"rhadd(a, b)", t, [](auto x) -> Number { return (Wide(x[0]) + Wide(x[1]) + 1) >> 1; }},
      {"clamp(a, min(b, c), max(b, c))", t,
       [](auto x) { return std::clamp(x[0], std::min(x[1], x[2]), std::max(x[1], x[2])); }},
      {"mul_hi(a, b)", t, [t](auto x) { return t.wrapped(highHalf(t, x[0], x[1])); }},
      {"mad_hi(a, b, c)", t, [t](auto x) { return t.wrapped(highHalf(t, x[0], x[1]) + Wide(x[2])); }},
      {"mad_sat(a, b, c)", t, [t](auto x) { return saturatedMad(t, x[0], x[1], x[2]); }},
  };
}

uint64_t reversed(uint64_t pattern, int bits) {
  uint64_t result = 0;
  for (int bit = 0; bit < bits; ++bit) result = result << 1 | (pattern >> bit & 1);
  return result;
}

std::vector<Case> bitCases(const Scalar& t) {
  const std::string all = std::to_string(t.bits);
  auto bits = [t](Number value) { return t.patternOf(value); };
  return {
      {"clz(a)", t, [=](auto x) { return t.bits - std::bit_width(bits(x[0])); }},
      {"ctz(a)", t, [=](auto x) { return std::min(t.bits, std::countr_zero(bits(x[0]))); }},
      {"popcount(a)", t, [=](auto x) { return std::popcount(bits(x[0])); }},
      {"bit_reverse(a)", t, [=](auto x) { return t.valueOf(reversed(bits(x[0]), t.bits)); }},
      {"rotate(a, b)", t,
       [=](auto x) {
         const __uint128_t shifted = __uint128_t{bits(x[0])} << bits(x[1]) % t.bits;
         return t.valueOf(shifted | shifted >> t.bits);
       }},
      {"bitfield_insert(a, b, 2, 3)", t,
       [=](auto x) { return t.valueOf((bits(x[0]) & ~28L) | (bits(x[1]) & 7) << 2); }},
      {"bitfield_insert(a, b, 0, " + all + ")", t, [](auto x) { return x[1]; }},
      {"bitfield_insert(a, b, " + all + ", 0)", t, [](auto x) { return x[0]; }},
      {"bitfield_extract_unsigned(a, 3, 4)", t.withSign(false), [=](auto x) { return bits(x[0]) >> 3 & 15; }},
      {"bitfield_extract_signed(a, 3, 4)", t.withSign(true),
       [=](auto x) { return (int(bits(x[0]) >> 3 & 15) ^ 8) - 8; }},
      {"bitfield_extract_signed(a, 3, 0)", t.withSign(true), [](auto) { return 0; }},
  };
}

using Integer = ElementwiseTest;

TEST_F(Integer, Arithmetic) {
  for (const Scalar& type : integerTypes())
    for (int width : {1, 3}) expectCases(type, width, arithmeticCases(type));
}

TEST_F(Integer, Bits) {
  for (const Scalar& type : integerTypes())
    for (int width : {1, 4}) expectCases(type, width, bitCases(type));
}

TEST_F(Integer, Upsample) {
  for (size_t index = 0; index + 2 < integerTypes().size(); ++index) {
    const Scalar& type = integerTypes()[index];
    expectCases(type, 2,
                {{"upsample(a, as_" + type.withSign(false).name + "#(b))", integerTypes()[index + 2],
                  [&](auto x) { return std::ldexp(x[0], type.bits) + type.patternOf(x[1]); }}});
  }
}

TEST_F(Integer, DotProducts) {
  const Scalar &word = integerTypes()[4], &signedByte = integerTypes()[0], &byte = integerTypes()[1];
  auto dot = [&](const Operands& x, const Scalar& first, const Scalar& second) {
    Number sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
      sum += first.valueOf(word.patternOf(x[0]) >> shift) * second.valueOf(word.patternOf(x[1]) >> shift);
    return sum;
  };
  expectCases(word, 1,
              {{"dot(as_uchar4(a), as_uchar4(b))", word, [&](auto x) { return dot(x, byte, byte); }},
               {"dot_4x8packed_su_int(a, b)", word, [&](auto x) { return dot(x, signedByte, byte); }},
               {"dot_4x8packed_us_int(a, b)", word, [&](auto x) { return dot(x, byte, signedByte); }},
               {"dot_acc_sat(as_char4(a), as_char4(b), c)", word,
                [&](auto x) { return word.saturated(dot(x, signedByte, signedByte) + x[2]); }}});
}

}  // namespace
}  // namespace weft::test
