// The remainders, which are exact.
#pragma once

#include "kernels-builtin/math/arithmetic.h"

/// How many low bits of the quotient remquo gives.
#define QUOTIENT_BITS 7
/// Below this, a rounded quotient is at most one too large.
#define HUGE_QUOTIENT (1 / EPSILON)

/// mantissa 2^(exponent - 1075)
typedef struct {
  ulong mantissa;
  int exponent;
} Unpacked;

HELPER Unpacked unpack(double a) {
  int field = as_ulong(a) >> 52;
  int exponent = field == 0 ? 1 : field;
  return (Unpacked){as_ulong(a) - ((ulong)(exponent - 1) << 52), exponent};
}

/// a 2^shift modulo b by long division, eleven bits at a time. The former is the larger, and b is not zero.
RARE __attribute__((const)) real hugeModulo(real a, int shift, real b) {
  Unpacked dividend = unpack(a), divisor = unpack(b);
  ulong rest = dividend.mantissa % divisor.mantissa;
  for (int bits = dividend.exponent + shift - divisor.exponent; bits > 0; bits -= 11) {
    rest = (rest << (bits < 11 ? bits : 11)) % divisor.mantissa;
  }
  return (long)rest * 0x1p-52 * as_double((ulong)divisor.exponent << 52);
}

/// `rest` and `divisor` count in `unit`s. `quotient` is right in its low QUOTIENT_BITS.
typedef struct {
  real rest, divisor, unit;
  int quotient;
} Division;

/// Divides the magnitudes, rounding down. Tiny ones are scaled up, so that no step makes a denormal that may be
/// flushed.
HELPER Division divideMagnitudes(real x, real y) {
  bool isTiny = magnitude(y) < SMALLEST_NORMAL / EPSILON;
  real a = magnitude(isTiny ? x / EPSILON : x), b = magnitude(isTiny ? y / EPSILON : y);
  if (UNLIKELY(a > b * HUGE_QUOTIENT)) {
    bool isDefined = magnitude(x) < INFINITY && b > 0;
    a = isDefined ? hugeModulo(magnitude(x), isTiny ? FRACTION_BITS : 0, b * (1 << QUOTIENT_BITS)) : NAN;
  }
  real quotient = __builtin_elementwise_trunc(a / b);
  // Without FMA the product is formed on its own, where it must not overflow.
  real scale = !__weft_has_fma() && b > 1 ? 4 : 1;
  real rest = a < b ? a : residual(-quotient, b / scale, a / scale) * scale;
  return (Division){rest < 0 ? rest + b : rest, b, isTiny ? EPSILON : 1,
                    (uint)bitsOf(quotient + HUGE_QUOTIENT) - (rest < 0)};
}

BUILTIN real fmod(real x, real y) {
  Division down = divideMagnitudes(x, y);
  return withSignOf(down.rest * down.unit, x);
}

BUILTIN real remquo(real x, real y, __private int* quotient) {
  Division down = divideMagnitudes(x, y);
  real shortfall = down.divisor - down.rest;
  bool up = down.quotient & 1 ? shortfall <= down.rest : shortfall < down.rest;
  int lowBits = isNan(down.rest) ? 0 : ((uint)down.quotient + up) % (1 << QUOTIENT_BITS);
  *quotient = hasSignBit(x) == hasSignBit(y) ? lowBits : -lowBits;
  return flipSign((up ? -shortfall : down.rest) * down.unit, bitsOf(x));
}

BUILTIN real remainder(real x, real y) {
  int quotient;
  return remquo(x, y, &quotient);
}
