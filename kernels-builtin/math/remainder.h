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

/// a modulo b by long division, eleven bits at a time. a is the larger, and b is not zero.
RARE __attribute__((const)) real hugeModulo(real a, real b) {
  Unpacked dividend = unpack(a), divisor = unpack(b);
  ulong rest = dividend.mantissa % divisor.mantissa;
  for (int bits = dividend.exponent - divisor.exponent; bits > 0; bits -= 11) {
    rest = (rest << (bits < 11 ? bits : 11)) % divisor.mantissa;
  }
  return (long)rest * 0x1p-52 * as_double((ulong)divisor.exponent << 52);
}

/// `quotient` is right in its low QUOTIENT_BITS.
typedef struct {
  real rest;
  int quotient;
} Division;

/// Divides two magnitudes, rounding down.
HELPER Division divideMagnitudes(real a, real b) {
  if (UNLIKELY(a > b * HUGE_QUOTIENT)) a = a < INFINITY && b > 0 ? hugeModulo(a, b * (1 << QUOTIENT_BITS)) : NAN;
  real quotient = __builtin_elementwise_trunc(a / b);
  // Without FMA the product is formed on its own, where it must not overflow.
  real scale = !__weft_has_fma() && b > 1 ? 4 : 1;
  real rest = a < b ? a : residual(-quotient, b / scale, a / scale) * scale;
  return (Division){rest < 0 ? rest + b : rest, (uint)bitsOf(quotient + HUGE_QUOTIENT) - (rest < 0)};
}

BUILTIN real fmod(real x, real y) { return withSignOf(divideMagnitudes(magnitude(x), magnitude(y)).rest, x); }

BUILTIN real remquo(real x, real y, __private int* quotient) {
  Division down = divideMagnitudes(magnitude(x), magnitude(y));
  real shortfall = magnitude(y) - down.rest;
  bool up = down.quotient & 1 ? shortfall <= down.rest : shortfall < down.rest;
  int lowBits = isNan(down.rest) ? 0 : ((uint)down.quotient + up) % (1 << QUOTIENT_BITS);
  *quotient = hasSignBit(x) == hasSignBit(y) ? lowBits : -lowBits;
  return flipSign(up ? -shortfall : down.rest, bitsOf(x));
}

BUILTIN real remainder(real x, real y) {
  int quotient;
  return remquo(x, y, &quotient);
}
