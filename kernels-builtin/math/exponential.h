// Exponentials: x = n log 2 + r, and e^x = 2^n e^r.
//
// Results that underflow are common (a softmax, a Gaussian), so no input takes a slower path.
#pragma once

#include "kernels-builtin/math/arithmetic.h"

/// An integer n, and n + 2 BIAS in the low bits of `biased`.
typedef struct {
  real n;
  Bits biased;
} Exponent;

HELPER Exponent nearestExponent(real x, real factor) {
  real shift = ROUNDING_SHIFT + 2 * BIAS;
  real shifted = multiplyAdd(x, factor, shift);
  return (Exponent){shifted - shift, bitsOf(shifted)};
}

/// x 2^n, by two factors, since 2^n itself may be out of range.
HELPER real scaled(real x, Exponent exponent) {
  Bits first = exponent.biased >> 1 << FRACTION_BITS;
  return x * fromBits(first) * fromBits((exponent.biased << FRACTION_BITS) - first);
}

/// x - n c. The first part of c is short enough for an exact product.
HELPER real lessMultiple(real x, real n, __constant real* parts) {
  return multiplyAdd(n, -parts[1], multiplyAdd(n, -parts[0], x));
}

BUILTIN real exp(real x) {
  x = within(x, BY_PRECISION(-110, -760), BY_PRECISION(89, 710));
  Exponent exponent = nearestExponent(x, M_LOG2E);
  real r = lessMultiple(x, exponent.n, lnTwoParts);
  return scaled(multiplyAdd(r, POLYNOMIAL(r, expQuotient), 1), exponent);
}

BUILTIN real exp2(real x) {
  x = within(x, BY_PRECISION(-160, -1100), BIAS + 1);
  Exponent exponent = nearestExponent(x, 1);
  real r = x - exponent.n;
  return scaled(multiplyAdd(r, POLYNOMIAL(r, exp2Quotient), 1), exponent);
}

BUILTIN real exp10(real x) {
  x = within(x, BY_PRECISION(-48, -330), BY_PRECISION(39, 309));
  Exponent exponent = nearestExponent(x, M_LN10 / M_LN2);
  real r = lessMultiple(x, exponent.n, log10TwoParts);
  return scaled(multiplyAdd(r, POLYNOMIAL(r, exp10Quotient), 1), exponent);
}

/// e^x = 2^n (1 + excess)
typedef struct {
  Exponent exponent;
  real excess;
} Growth;

HELPER Growth growthOf(real x) {
  Exponent exponent = nearestExponent(x, M_LOG2E);
  real r = lessMultiple(x, exponent.n, lnTwoParts);
  return (Growth){exponent, multiplyAdd(r * r, POLYNOMIAL(r, expTail), r)};
}

/// 2^(n + offset), for a normal result.
HELPER real powerOfTwo(Exponent exponent, int offset) { return powerOfTwo(exponent.biased - 2 * BIAS + offset); }

/// e^x - 1, where e^x is far from overflow and underflow.
HELPER real moderateExpm1(real x) {
  Growth growth = growthOf(x);
  real scale = powerOfTwo(growth.exponent, 0);
  return multiplyAdd(scale, growth.excess, scale - 1);
}

BUILTIN real expm1(real x) {
  Growth growth = growthOf(within(x, -40, BY_PRECISION(89, 710)));
  real halfScale = powerOfTwo(growth.exponent, -1);
  return magnitude(x) < EPSILON / 4 ? x : 2 * multiplyAdd(halfScale, growth.excess, halfScale - 0.5f);
}

/// factor e^x. For a factor of 1 the error before the last rounding is so small that exact results come out exact.
HELPER real pairExp(Pair x, real factor) {
  real limit = BY_PRECISION(170, 1400);
  real high = within(x.high, -limit, limit);
  Exponent exponent = nearestExponent(high, M_LOG2E);
  Pair r = exactSum(multiplyAdd(exponent.n, -lnTwoParts[0], high),
                    multiplyAdd(exponent.n, -lnTwoParts[1], high == x.high ? x.low : 0));
  Pair linear = exactSum(1, r.high);
  real rest = multiplyAdd(r.high * r.high, POLYNOMIAL(r.high, expTail), linear.low + r.low);
  return scaled((linear.high + rest) * factor, exponent);
}
