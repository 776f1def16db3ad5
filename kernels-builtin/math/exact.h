// The functions that round at most once: rounding to integers, choosing, and taking numbers apart.
#pragma once

#include "kernels-builtin/math/arithmetic.h"

BUILTIN real fma(real a, real b, real c) { return __builtin_elementwise_fma(a, b, c); }
BUILTIN real mad(real a, real b, real c) { return multiplyAdd(a, b, c); }

BUILTIN real ceil(real x) { return __builtin_elementwise_ceil(x); }
BUILTIN real floor(real x) { return __builtin_elementwise_floor(x); }
BUILTIN real trunc(real x) { return __builtin_elementwise_trunc(x); }
BUILTIN real rint(real x) { return __builtin_elementwise_rint(x); }
// Adding a whole half would round the number just below it up to one.
BUILTIN real round(real x) { return __builtin_elementwise_trunc(x + withSignOf(0.5f - EPSILON / 4, x)); }

BUILTIN real modf(real x, __private real* whole) {
  *whole = __builtin_elementwise_trunc(x);
  return withSignOf(isInfinite(x) ? 0 : x - *whole, x);
}

BUILTIN real fract(real x, __private real* whole) {
  x = flushed(x);
  *whole = __builtin_elementwise_floor(x);
  return x == 0 || isInfinite(x) ? withSignOf(0, x) : atMost(x - *whole, 1 - EPSILON / 2);
}

// Not LLVM's maxnum and minnum, whose choice between zeros changes with constant folding and the vector width.
HELPER real larger(real x, real y) { return isNan(x) ? y : atLeast(x, y); }
HELPER real smaller(real x, real y) { return isNan(x) ? y : atMost(x, y); }

BUILTIN real fmax(real x, real y) { return flushed(larger(x, y)); }
BUILTIN real fmin(real x, real y) { return flushed(smaller(x, y)); }
BUILTIN real fdim(real x, real y) { return x <= y ? 0 : x - y; }

BUILTIN real maxmag(real x, real y) {
  return magnitude(x) > magnitude(y) ? x : magnitude(y) > magnitude(x) ? y : fmax(x, y);
}

BUILTIN real minmag(real x, real y) {
  return magnitude(x) < magnitude(y) ? x : magnitude(y) < magnitude(x) ? y : fmin(x, y);
}

HELPER int nearestNormalExponent(int n) {
  return __builtin_elementwise_min(__builtin_elementwise_max(n, 1 - BIAS), BIAS);
}

// Three factors span every exponent. The extreme ones come last: a product that underflows before them ends as zero.
BUILTIN real ldexp(real x, int n) {
  int last = nearestNormalExponent(n);
  int second = nearestNormalExponent(n - last);
  int first = nearestNormalExponent(n - last - second);
  return x * powerOfTwo(first) * powerOfTwo(second) * powerOfTwo(last);
}

BUILTIN real frexp(real x, __private int* exponent) {
  x = flushed(x);
  bool denormal = magnitude(x) < SMALLEST_NORMAL;
  Bits bits = bitsOf(magnitude(denormal ? x / EPSILON : x));
  bool regular = x != 0 && magnitude(x) < INFINITY;
  *exponent = regular ? (int)(bits >> FRACTION_BITS) - (BIAS - 1) - (denormal ? FRACTION_BITS : 0) : 0;
  return regular ? withSignOf(fromBits((bits & FRACTION_MASK) | bitsOf(0.5f)), x) : x;
}

HELPER int exponentOf(real x) {
  int exponent;
  frexp(x, &exponent);
  return exponent - 1;
}

BUILTIN int ilogb(real x) {
  return x == 0 ? FP_ILOGB0 : isNan(x) ? FP_ILOGBNAN : isInfinite(x) ? INT_MAX : exponentOf(x);
}
BUILTIN real logb(real x) { return x == 0 ? -INFINITY : magnitude(x) < INFINITY ? (real)exponentOf(x) : x * x; }
