// Sine, cosine and tangent: |x| = n pi / 2 + r, and n picks among plus and minus sin r and cos r.
#pragma once

#include "kernels-builtin/math/arithmetic.h"
#include "kernels-builtin/math/generated/two_over_pi.h"

/// An angle of `rest` and a number of quarter turns, of which only the low two bits count.
typedef struct {
  real rest;
  Bits quarters;
} Angle;

/// The sine of the angle after `moreQuarters` further quarter turns: 0 for its sine and 1 for its cosine.
HELPER real sine(Angle angle, uint moreQuarters) {
  real r = angle.rest;
  real z = r * r;
  real sinR = multiplyAdd(z * r, POLYNOMIAL(z, sinTail), r);
  real cosR = multiplyAdd(z, POLYNOMIAL(z, cosQuotient), 1);
  bool swap = (angle.quarters & 1) != moreQuarters;
  return flipSign(swap ? cosR : sinR, (angle.quarters + moreQuarters) << (WIDTH - 2));
}

/// Up to here, three parts of pi / 2 leave a precise rest.
#define HUGE_ANGLE BY_PRECISION(0x1p18f, 0x1p40)

HELPER Angle reduceAngle(real a) {
  real shifted = multiplyAdd(a, M_2_PI, ROUNDING_SHIFT);
  real n = shifted - ROUNDING_SHIFT;
  real rest = residual(n, -halfPiParts[1], residual(n, -halfPiParts[0], a));
  return (Angle){multiplyAdd(n, -halfPiParts[2], rest), bitsOf(shifted)};
}

/// 64 bits of 2 / pi, the first of which has the weight 2^(63 - start).
HELPER ulong twoOverPiBits(uint start) {
  return twoOverPiWords[start / 64] << start % 64 | twoOverPiWords[start / 64 + 1] >> 1 >> (63 - start % 64);
}

/// Payne and Hanek's reduction: multiplies by only those bits of 2 / pi that do not give whole turns.
HELPER Angle reduceHugeAngle(double a) {
  typedef unsigned _BitInt(128) Wide;
  ulong mantissa = as_ulong(a) << 12 >> 12 | 1UL << 52;
  uint start = (as_ulong(a) >> 52) - 1075 + 62;
  Wide leading = (Wide)twoOverPiBits(start) << 64 | twoOverPiBits(start + 64);
  Wide turns = leading * mantissa + ((Wide)twoOverPiBits(start + 128) * mantissa >> 64);

  _BitInt(128) fraction = (_BitInt(128))(turns << 2) >> 2;
  long top = fraction >> 64;
  double high = top;
  double low = (top - (long)high) + (ulong)fraction * 0x1p-64;
  double quarter = (double)halfPiParts[0] + halfPiParts[1];
  double quarterLow = halfPiParts[0] - quarter + halfPiParts[1];
  return (Angle){(high * quarter + (high * quarterLow + low * quarter)) * 0x1p-62, (turns - fraction) >> 126};
}

// Not static, so that a kernel that calls both sin and cos compiles one copy.
BUILTIN __attribute__((noinline, cold, const)) real __weft_huge_sine(real a, uint moreQuarters) {
  return a == INFINITY ? NAN : sine(reduceHugeAngle(a), moreQuarters);
}

// The usual result comes first, unconditionally, so that a sine and a cosine of the same number share their work.
HELPER real sineOfMagnitude(real x, uint moreQuarters) {
  real a = magnitude(x);
  real result = sine(reduceAngle(a), moreQuarters);
  if (UNLIKELY(a > HUGE_ANGLE)) result = __weft_huge_sine(a, moreQuarters);
  return result;
}

BUILTIN real sin(real x) { return flipSign(sineOfMagnitude(x, 0), bitsOf(x)); }
BUILTIN real cos(real x) { return sineOfMagnitude(x, 1); }

typedef struct {
  real sine, cosine;
} Direction;

HELPER Direction directionOf(real x) {
  real a = magnitude(x);
  Angle angle = reduceAngle(a);
  Direction direction = {sine(angle, 0), sine(angle, 1)};
  if (UNLIKELY(a > HUGE_ANGLE)) direction = (Direction){__weft_huge_sine(a, 0), __weft_huge_sine(a, 1)};
  return (Direction){flipSign(direction.sine, bitsOf(x)), direction.cosine};
}

BUILTIN real sincos(real x, __private real* cosine) {
  Direction direction = directionOf(x);
  *cosine = direction.cosine;
  return direction.sine;
}

BUILTIN real tan(real x) {
  Direction direction = directionOf(x);
  return direction.sine / direction.cosine;
}

/// The angle |x| pi. Its rest is exact, since it stays in half turns.
HELPER Angle reduceHalfTurns(real x) {
  real a = magnitude(x);
  a = multiplyAdd(__builtin_elementwise_trunc(a / 2), -2, a);
  real shifted = multiplyAdd(a, 2, ROUNDING_SHIFT);
  return (Angle){multiplyAdd(shifted - ROUNDING_SHIFT, -0.5f, a), bitsOf(shifted)};
}

/// The sine of |x| pi. Adding zero makes a zero result positive, as the specification wants.
HELPER real sineOfHalfTurns(real x, uint moreQuarters) {
  Angle angle = reduceHalfTurns(x);
  return sine((Angle){angle.rest * (real)M_PI, angle.quarters}, moreQuarters) + 0;
}

BUILTIN real sinpi(real x) { return flipSign(sineOfHalfTurns(x, 0), bitsOf(x)); }
BUILTIN real cospi(real x) { return sineOfHalfTurns(x, 1); }

BUILTIN real tanpi(real x) {
  Angle angle = reduceHalfTurns(x);
  Pair r = pairProduct(2 * angle.rest, (Pair){halfPiParts[0], halfPiParts[1]});
  real z = r.high * r.high;
  real tangent = r.high + multiplyAdd(z * r.high, POLYNOMIAL(z, tanTail), multiplyAdd(r.low, z, r.low));
  real result = angle.quarters & 1 ? -1 / tangent : tangent;
  // Zeros and poles are positive in the first half turn, and negative in the second.
  if (angle.rest == 0) result = flipSign(magnitude(result), angle.quarters << (WIDTH - 2));
  return flipSign(result, bitsOf(x));
}
