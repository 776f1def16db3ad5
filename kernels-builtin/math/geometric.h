// The geometric functions, and hypot.
#pragma once

#include "kernels-builtin/math/arithmetic.h"

#define EACH_GEOMETRIC_VECTOR(M) M(2) M(3) M(4)

// The last element comes first, so that a w of zero costs nothing.
HELPER real sumOfProducts(real a, real b) { return a * b; }
HELPER real sumOfProducts(real2 a, real2 b) { return multiplyAdd(a.x, b.x, a.y * b.y); }
HELPER real sumOfProducts(real3 a, real3 b) { return multiplyAdd(a.x, b.x, sumOfProducts(a.yz, b.yz)); }
HELPER real sumOfProducts(real4 a, real4 b) { return multiplyAdd(a.x, b.x, sumOfProducts(a.yzw, b.yzw)); }

/// Whether a sum of squares has overflowed, is NaN, or may have lost bits to underflow.
HELPER bool needsRescaling(real squares) {
  return bitsOf(squares) - bitsOf(SMALLEST_NORMAL / EPSILON) > bitsOf(LARGEST) - bitsOf(SMALLEST_NORMAL / EPSILON);
}

/// The exponent of a factor for the elements that brings such a sum into range.
HELPER int rescaling(real squares) { return squares < 1 ? BY_PRECISION(100, 700) : BY_PRECISION(-66, -514); }

HELPER real infiniteDirection(real x) { return isInfinite(x) ? withSignOf(1, x) : 0 * x; }

BUILTIN real dot(real a, real b) { return a * b; }
BUILTIN real length(real p) { return magnitude(p); }
BUILTIN real distance(real a, real b) { return magnitude(a - b); }
BUILTIN real normalize(real p) { return magnitude(p) > 0 ? withSignOf(1, p) : flushed(p); }

#define GEOMETRIC_FUNCTIONS(N)                                                                    \
  BUILTIN real dot(real##N a, real##N b) { return sumOfProducts(a, b); }                          \
                                                                                                  \
  HELPER real rescaledLength(real##N p, real squares) {                                           \
    p *= powerOfTwo(rescaling(squares));                                                          \
    return squareRoot(sumOfProducts(p, p)) * powerOfTwo(-rescaling(squares));                     \
  }                                                                                               \
                                                                                                  \
  BUILTIN real length(real##N p) {                                                                \
    real squares = sumOfProducts(p, p);                                                           \
    real result = squareRoot(squares);                                                            \
    if (UNLIKELY(needsRescaling(squares))) result = rescaledLength(p, squares);                   \
    return result;                                                                                \
  }                                                                                               \
                                                                                                  \
  BUILTIN real distance(real##N a, real##N b) { return length(a - b); }                           \
                                                                                                  \
  BUILTIN real##N normalize(real##N a) {                                                          \
    real squares = sumOfProducts(a, a);                                                           \
    if (UNLIKELY(needsRescaling(squares))) {                                                      \
      a *= powerOfTwo(rescaling(squares));                                                        \
      if (sumOfProducts(a, a) == INFINITY) a = (real##N)(ELEMENTS(N, CALL_1, infiniteDirection)); \
      squares = atLeast(sumOfProducts(a, a), SMALLEST_NORMAL);                                    \
    }                                                                                             \
    return a * (1 / squareRoot(squares));                                                         \
  }
EACH_GEOMETRIC_VECTOR(GEOMETRIC_FUNCTIONS)

BUILTIN real hypot(real x, real y) {
  real2 p = (real2)(x, y);
  real squares = sumOfProducts(p, p);
  real result = squareRoot(squares);
  if (UNLIKELY(needsRescaling(squares))) {
    real rescaled = rescaledLength(p, squares);
    result = isInfinite(x) || isInfinite(y) ? INFINITY : rescaled;
  }
  return result;
}

BUILTIN real3 cross(real3 a, real3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
BUILTIN real4 cross(real4 a, real4 b) { return (real4)(cross(a.xyz, b.xyz), 0); }
