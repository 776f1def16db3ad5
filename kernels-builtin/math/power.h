// Powers and roots.
#pragma once

#include "kernels-builtin/math/exponential.h"
#include "kernels-builtin/math/logarithm.h"

// positivePower is e^(y log x), special values included: NaN if x < 0, and where y log x is zero times infinity.
#if WIDTH == 32
HELPER float positivePower(float x, double y) {
#pragma OPENCL FP_CONTRACT ON
  Factors factors = factorsOf(x);
  double f = factors.mantissa - 1;
  double s = f / (2 + f);
  double t = y * (s * POLYNOMIAL(s * s, wideLog2Quotient) + factors.n);
  t = t < -200 ? -200 : t;
  t = t > 200 ? 200 : t;
  double shift = 1.5 / DBL_EPSILON + (DBL_MAX_EXP - 1);
  double shifted = t + shift;
  double r = t - (shifted - shift);
  return (r * POLYNOMIAL(r, wideExp2Quotient) + 1) * as_double(as_ulong(shifted) << (DBL_MANT_DIG - 1));
}

HELPER float positiveRoot(float x, int n) { return positivePower(x, 1.0 / n); }
#else
HELPER double positivePower(double x, double y) { return pairExp(pairProduct(y, pairLog(x)), 1); }

HELPER double positiveRoot(double x, int n) {
  Pair logarithm = pairLog(x);
  double inverse = 1.0 / n;
  double high = logarithm.high * inverse;
  return pairExp((Pair){high, (residual(-high, n, logarithm.high) + logarithm.low) * inverse}, 1);
}
#endif

// Small exponents are multiplied out, however the program states them. A constant exponent then folds to a few
// multiplications, and gives the same bits as one that is not known to the compiler.
#define LEAST_SMALL_EXPONENT (-3)
#define GREATEST_SMALL_EXPONENT 7

HELPER real smallPower(real x, int n) {
  real base = n < 0 ? 1 / x : x;
  real square = base * base;
  int count = n < 0 ? -n : n;
  return (count & 1 ? base : 1) * (count & 2 ? square : 1) * (count & 4 ? square * square : 1);
}

/// x^(halves / 2)
HELPER real smallHalvesPower(real x, int halves) {
  x = flushed(x);
  bool takesRoot = halves & 1;
  // Unlike its square root, such a power of -0 or of minus infinity is positive.
  real base = takesRoot && (x == 0 || x == -INFINITY) ? magnitude(x) : x;
  real power = smallPower(base, halves / 2);
  if (takesRoot) power *= halves < 0 ? 1 / squareRoot(base) : squareRoot(base);
  return power;
}

HELPER bool isInteger(real x) { return __builtin_elementwise_trunc(x) == x; }

/// A small number of halves, which equals 2y if any does.
HELPER int nearbySmallHalves(real y) {
  return 2 * atMost(y > LEAST_SMALL_EXPONENT ? y : LEAST_SMALL_EXPONENT, GREATEST_SMALL_EXPONENT);
}

/// x^y from the positive power of |x|.
HELPER real finishPower(real power, real x, real y) {
  if (UNLIKELY(hasSignBit(x) || isNan(power))) {
    bool one = (isInfinite(y) ? magnitude(x) : x) == 1;
    bool odd = isInteger(y) && !isInteger(y / 2);
    bool unreal = x < 0 && x > -INFINITY && !isInteger(y);
    power = one ? 1 : unreal ? NAN : odd ? withSignOf(power, x) : power;
  }
  return power;
}

BUILTIN real pow(real x, real y) {
  int halves = nearbySmallHalves(y);
  if (UNLIKELY(halves == 2 * y)) return smallHalvesPower(x, halves);
  return finishPower(positivePower(magnitude(x), y), x, y);
}

BUILTIN real powr(real x, real y) { return positivePower(x, y); }

BUILTIN real pown(real x, int n) {
  if (UNLIKELY(n >= LEAST_SMALL_EXPONENT && n <= GREATEST_SMALL_EXPONENT)) return smallPower(x, n);
  real power = positivePower(magnitude(x), n);
  return n & 1 ? withSignOf(power, x) : power;
}

BUILTIN real rootn(real x, int n) {
  real root = positiveRoot(n & 1 ? magnitude(x) : x, n);
  return n == 0 ? NAN : n & 1 ? withSignOf(root, x) : root;
}

BUILTIN real sqrt(real x) { return squareRoot(x); }

BUILTIN real rsqrt(real x) {
  if (WIDTH != 32 || !__weft_has_rsqrt_estimate()) return 1 / squareRoot(x);
  real guess = __weft_rsqrt_estimate(x);
  real error = multiplyAdd(-x * guess, guess, 1);
  return isNan(error) ? guess : multiplyAdd(guess / 2, error, guess);  // One step of Newton's method.
}

BUILTIN real cbrt(real x) {
  Factors factors = factorsOf(magnitude(x));
  Exponent third = nearestExponent(factors.n, 1.0 / 3);
  real v = factors.mantissa * powerOfTwo(nearestExponent(multiplyAdd(third.n, -3, factors.n), 1), 0);
  real guess = RATIONAL(v, cubeRoot);
  real square = guess * guess;
  real root = guess - residual(square, guess, -v) / (3 * square);  // One step of Newton's method.
  return magnitude(factors.n) < INFINITY ? withSignOf(root * powerOfTwo(third, 0), x) : x + x;
}
