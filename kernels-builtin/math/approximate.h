// The forms of float that trade accuracy for speed: native_, half_, fast_, and those of -cl-unsafe-math-optimizations.
#pragma once

#include "kernels-builtin/math/functions.h"

/// Results below 2^-126.5 become zero, and those above 2^127.5 infinite.
BUILTIN float native_exp2(float x) {
  x = within(x, -BIAS, BIAS + 1);
  float shifted = x + (ROUNDING_SHIFT + BIAS);
  float r = x - (shifted - (ROUNDING_SHIFT + BIAS));
  return multiplyAdd(r, POLYNOMIAL(r, exp2Quotient), 1) * fromBits(bitsOf(shifted) << FRACTION_BITS);
}

BUILTIN float native_exp(float x) { return native_exp2(x * M_LOG2E_F); }
BUILTIN float native_exp10(float x) { return native_exp2(x * (float)(M_LN10 / M_LN2)); }

/// x = (n + rest) pi, and the top bit of `flip` is set if n is odd. The error in `rest` grows with x, but no x takes
/// it out of [-1/2, 1/2].
typedef struct {
  float rest;
  Bits flip;
} HalfTurns;

HELPER HalfTurns halfTurnsOf(float x) {
  float turns = x * M_1_PI_F;
  float n = __builtin_elementwise_rint(turns);
  return (HalfTurns){turns - n, bitsOf(n + ROUNDING_SHIFT) << (WIDTH - 1)};
}

BUILTIN float native_sin(float x) {
  HalfTurns angle = halfTurnsOf(x);
  return flipSign(angle.rest * POLYNOMIAL(angle.rest * angle.rest, sinpiQuotient), angle.flip);
}

BUILTIN float native_cos(float x) {
  HalfTurns angle = halfTurnsOf(x);
  float z = angle.rest * angle.rest;
  return flipSign(multiplyAdd(z, POLYNOMIAL(z, cospiQuotient), 1), angle.flip);
}

BUILTIN float native_tan(float x) { return native_sin(x) / native_cos(x); }
BUILTIN float native_powr(float x, float y) { return native_exp2(y * log2(x)); }
BUILTIN float half_powr(float x, float y) { return exp2(y * log2(x)); }
BUILTIN float native_divide(float x, float y) { return x / y; }
BUILTIN float native_recip(float x) { return 1 / x; }

UNARY_FORMS(native_exp)
UNARY_FORMS(native_exp2)
UNARY_FORMS(native_exp10)
UNARY_FORMS(native_sin)
UNARY_FORMS(native_cos)
UNARY_FORMS(native_tan)
UNARY_FORMS(native_recip)
BINARY_FORMS(native_powr)
BINARY_FORMS(half_powr)
BINARY_FORMS(native_divide)

#define UNARY_ALIAS(alias, f)                   \
  BUILTIN float alias(float x) { return f(x); } \
  UNARY_FORMS(alias)
#define BINARY_ALIAS(alias, f)                              \
  BUILTIN float alias(float x, float y) { return f(x, y); } \
  BINARY_FORMS(alias)

UNARY_ALIAS(native_log, log)
UNARY_ALIAS(native_log2, log2)
UNARY_ALIAS(native_log10, log10)
UNARY_ALIAS(native_sqrt, sqrt)
UNARY_ALIAS(native_rsqrt, rsqrt)

// The half_ forms must get every special value right, which leaves little to save.
UNARY_ALIAS(half_exp, exp)
UNARY_ALIAS(half_exp2, exp2)
UNARY_ALIAS(half_exp10, exp10)
UNARY_ALIAS(half_log, log)
UNARY_ALIAS(half_log2, log2)
UNARY_ALIAS(half_log10, log10)
UNARY_ALIAS(half_sin, sin)
UNARY_ALIAS(half_cos, cos)
UNARY_ALIAS(half_tan, tan)
UNARY_ALIAS(half_sqrt, sqrt)
UNARY_ALIAS(half_rsqrt, rsqrt)
UNARY_ALIAS(half_recip, native_recip)
BINARY_ALIAS(half_divide, native_divide)

// Under -cl-unsafe-math-optimizations, the front end calls __weft_relaxed_NAME for NAME wherever that is defined.
// Program binaries hold these names.
UNARY_ALIAS(__weft_relaxed_sin, native_sin)
UNARY_ALIAS(__weft_relaxed_cos, native_cos)
UNARY_ALIAS(__weft_relaxed_tan, native_tan)
BINARY_ALIAS(__weft_relaxed_powr, half_powr)

BUILTIN float __weft_relaxed_sincos(float x, __private float* cosine) {
  *cosine = native_cos(x);
  return native_sin(x);
}
POINTER_FORMS_1(float, __weft_relaxed_sincos, float, float)

BUILTIN float __weft_relaxed_pow(float x, float y) {
  int halves = nearbySmallHalves(y);
  if (UNLIKELY(halves == 2 * y)) return smallHalvesPower(x, halves);
  return finishPower(half_powr(magnitude(x), y), x, y);
}
BINARY_FORMS(__weft_relaxed_pow)

#define FAST_GEOMETRIC_FUNCTIONS(N)                                                  \
  BUILTIN float fast_length(float##N p) { return squareRoot(sumOfProducts(p, p)); }  \
  BUILTIN float fast_distance(float##N a, float##N b) { return fast_length(a - b); } \
  BUILTIN float##N fast_normalize(float##N p) {                                      \
    float squares = sumOfProducts(p, p);                                             \
    return p * (squares < FLT_MIN ? 1 : rsqrt(squares));                             \
  }
FAST_GEOMETRIC_FUNCTIONS()
EACH_GEOMETRIC_VECTOR(FAST_GEOMETRIC_FUNCTIONS)
