// The error functions and the gamma functions.
#pragma once

#include "kernels-builtin/math/exponential.h"
#include "kernels-builtin/math/logarithm.h"
#include "kernels-builtin/math/trigonometric.h"

BUILTIN real erf(real x) {
  real a = atMost(magnitude(x), BY_PRECISION(4, 6));
  return withSignOf(moderateExpm1(-a * RATIONAL(a, erfExponent)), x);
}

BUILTIN real erfc(real x) {
  real a = atMost(magnitude(x), BY_PRECISION(11, 28));
  real tail = pairExp(exactProduct(a, -a), 1 / multiplyAdd(a, RATIONAL(a, erfcSlope), 1));
  return x < 0 ? 2 - tail : tail;
}

/// Below this, a product gives gamma, and every factorial that the type holds is exact.
#define STIRLING_FROM 24
#define HALF_LOG_TWO_PI ((real)0.91893853320467274178)

/// gamma(a), or gamma(a + 1) if a < 1, as product / (1 + bulge).
typedef struct {
  real product, bulge;
} SmallGamma;

HELPER SmallGamma smallGamma(real a) {
  real product = 1;
  while (a >= 2) product *= --a;
  real f = a < 1 ? a : a - 1;
  return (SmallGamma){product, f * (1 - f) * POLYNOMIAL(f, gammaBulge)};
}

HELPER real stirlingCorrection(real a) {
  real inverse = 1 / a;
  return multiplyAdd(inverse, POLYNOMIAL(inverse * inverse, stirlingTail), HALF_LOG_TWO_PI);
}

HELPER Pair pairLogGamma(real a) {
  Pair product = pairProduct(a - 0.5f, pairLog(a));
  Pair sum = exactSum(product.high, -a);
  return exactSum(sum.high, stirlingCorrection(a) + (sum.low + product.low));
}

/// With g as gamma(|x|), or gamma(|x| + 1) if |x| < 1: gamma(x) is g / divisor for a positive x, and by Euler's
/// reflection 1 / (g divisor) for a negative one.
HELPER real gammaDivisor(real x) {
  if (!hasSignBit(x)) return atMost(x, 1);
  return sineOfHalfTurns(x, 0) * (atLeast(-x, 1) * (real)-M_1_PI);
}

BUILTIN real tgamma(real x) {
  real a = magnitude(x);
  bool negative = hasSignBit(x);
  real divisor = gammaDivisor(x);
  if (divisor == 0 && a >= 1) return NAN;
  if (a < STIRLING_FROM) {
    SmallGamma small = smallGamma(a);
    real inverse = 1 + small.bulge;
    return (negative ? inverse / small.product : small.product / inverse) / divisor;
  }
  Pair logarithm = pairLogGamma(atMost(a, 256));
  return pairExp(negative ? (Pair){-logarithm.high, -logarithm.low} : logarithm, 1 / divisor);
}

BUILTIN real lgamma_r(real x, __private int* sign) {
  real a = magnitude(x);
  real divisor = gammaDivisor(x);
  *sign = divisor < 0 ? -1 : divisor > 0;
  if (divisor == 0 || a == INFINITY) return INFINITY;

  real logarithm;
  if (a < STIRLING_FROM) {
    SmallGamma small = smallGamma(a);
    logarithm = log(small.product) - log1p(small.bulge);
  } else {
    logarithm = multiplyAdd(a - 0.5f, log(a) - 1, stirlingCorrection(a) - 0.5f);
  }
  return flipSign(logarithm, bitsOf(x)) - log(magnitude(divisor));
}

BUILTIN real lgamma(real x) {
  int sign;
  return lgamma_r(x, &sign);
}
