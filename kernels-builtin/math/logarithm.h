// Logarithms: x = 2^n (1 + f), and log x = n log 2 + log(1 + f).
#pragma once

#include "kernels-builtin/math/arithmetic.h"

/// 2^n mantissa, with the mantissa in [sqrt(1/2), sqrt 2).
typedef struct {
  real mantissa, n;
} Factors;

HELPER Factors factorsOfNormal(real x) {
  Bits start = bitsOf(M_SQRT1_2);
  Bits offset = bitsOf(x) - start;
#if WIDTH == 32
  real n = (int)offset >> FRACTION_BITS;
#else
  // Before AVX-512, no vector instruction converts a long.
  real n = fromBits(((offset + bitsOf(1)) >> FRACTION_BITS) | bitsOf(1 / EPSILON)) - (1 / EPSILON + BIAS);
#endif
  return (Factors){fromBits((offset & FRACTION_MASK) + start), n};
}

/// If log x is not finite, n is log x, and so carries every special value into the caller's result.
HELPER Factors factorsOf(real x) {
  Factors factors = factorsOfNormal(x);
  if (UNLIKELY(bitsOf(x) - bitsOf(SMALLEST_NORMAL) > bitsOf(LARGEST) - bitsOf(SMALLEST_NORMAL))) {
    factors = factorsOfNormal(x / EPSILON);
    real special = x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
    factors.n = x > 0 && x < INFINITY ? factors.n - FRACTION_BITS : special;
  }
  return factors;
}

/// log(1 + f) - f + addend
HELPER real logTailPlus(real f, real addend) {
#if WIDTH == 32
  return multiplyAdd(f * f, POLYNOMIAL(f, log1pTail), addend);
#else
  // A division saves a dozen terms: log(1 + f) = 2 atanh s, and 2 s = f - s f.
  real s = f / (2 + f);
  real z = s * s;
  return multiplyAdd(s, multiplyAdd(z + z, POLYNOMIAL(z, atanhTail), -f), addend);
#endif
}

BUILTIN real log(real x) {
  Factors factors = factorsOf(x);
  real f = factors.mantissa - 1;
  return multiplyAdd(factors.n, M_LN2, logTailPlus(f, f));
}

BUILTIN real log2(real x) {
  Factors factors = factorsOf(x);
  real f = factors.mantissa - 1;
  return multiplyAdd(logTailPlus(f, f), M_LOG2E, factors.n);
}

// The low parts make the logarithm of a power of ten exact, which programs that count digits rely on.
BUILTIN real log10(real x) {
  Factors factors = factorsOf(x);
  real f = factors.mantissa - 1;
  real low = multiplyAdd(factors.n, log10TwoParts[1], f * log10EParts[1]);
  real rest = multiplyAdd(f, log10EParts[0], multiplyAdd(logTailPlus(f, -0.0f), log10EParts[0], low));
  return multiplyAdd(factors.n, log10TwoParts[0], rest);
}

BUILTIN real log1p(real x) {
  real sum = 1 + x;
  Factors factors = factorsOf(sum);
  real f = factors.mantissa - 1;
  real lost = magnitude(factors.n) < WIDTH ? (x - (sum - 1)) / sum : 0;
  real tail = logTailPlus(f, multiplyAdd(factors.n, lnTwoParts[1], lost));
  return x == 0 ? x : multiplyAdd(factors.n, lnTwoParts[0], f) + tail;
}

/// atanh((m - 1) / (m + 1)), which is half of log m. The low part is small but not normalized.
HELPER Pair halfLogOfMantissa(real m) {
  real f = m - 1;
  Pair divisor = exactSum(1, m);
  real inverse = 1 / divisor.high;
  real s = f * inverse;
  real sLow = multiplyAdd(-s, divisor.low, residual(-s, divisor.high, f)) * inverse;

  Pair square = exactProduct(s, s);
  Pair cube = pairProduct(s, square);
  Pair third = pairProduct(thirdParts[0], cube);
  real z = square.high;
  real rest = multiplyAdd(cube.high, multiplyAdd(z, POLYNOMIAL(z, atanhLongTail), thirdParts[1]), third.low);
  Pair sum = exactSum(s, third.high);
  return (Pair){sum.high, rest + (multiplyAdd(sLow, z, sLow) + sum.low)};
}

/// log x with ten more bits, as an exponential of a multiple of it needs. If it is not finite, only `high` counts.
HELPER Pair pairLog(real x) {
  Factors factors = factorsOf(x);
  Pair halfLog = halfLogOfMantissa(factors.mantissa);
  Pair sum = exactSum(factors.n * lnTwoParts[0], 2 * halfLog.high);
  Pair result = exactSum(sum.high, multiplyAdd(2, halfLog.low, multiplyAdd(factors.n, lnTwoParts[1], sum.low)));
  return (Pair){isInfinite(factors.n) ? factors.n : result.high, result.low};
}
