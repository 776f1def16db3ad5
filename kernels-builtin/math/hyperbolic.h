// The hyperbolic functions and their inverses.
#pragma once

#include "kernels-builtin/math/exponential.h"
#include "kernels-builtin/math/logarithm.h"

/// e^a / 2 = rest scale (1 + excess). Past e^22, where e^-a no longer counts, the growth moves from `scale` to
/// `rest`, so that nothing overflows before the result does.
typedef struct {
  real rest, scale, excess;
} Branch;

HELPER Branch risingBranch(real a) {
  Growth growth = growthOf(atMost(a, BY_PRECISION(90, 711)));
  bool far = growth.exponent.n > 32;
  return (Branch){far ? powerOfTwo(growth.exponent, -33) : 0.5f, far ? 0x1p32f : powerOfTwo(growth.exponent, 0),
                  growth.excess};
}

BUILTIN real sinh(real x) {
  Branch branch = risingBranch(magnitude(x));
  real lessOne = multiplyAdd(branch.scale, branch.excess, branch.scale - 1);
  real quotient = lessOne / (lessOne + 1);
  return withSignOf((lessOne + quotient) * branch.rest, x);
}

BUILTIN real cosh(real x) {
  Branch branch = risingBranch(magnitude(x));
  real rising = multiplyAdd(branch.scale, branch.excess, branch.scale);
  return (rising + 1 / rising) * branch.rest;
}

BUILTIN real tanh(real x) {
  real lessOne = moderateExpm1(2 * atMost(magnitude(x), 20));
  return withSignOf(lessOne / (lessOne + 2), x);
}

/// Above this, asinh x and acosh x are log 2x to working precision.
#define LOGARITHMIC_FROM 0x1p28f

BUILTIN real asinh(real x) {
  real a = magnitude(x);
  bool far = a > LOGARITHMIC_FROM;
  real excess = multiplyAdd(a, a / (1 + squareRoot(multiplyAdd(a, a, 1))), a);
  return withSignOf(log1p(far ? a - 1 : excess) + (far ? (real)M_LN2 : 0), x);
}

BUILTIN real acosh(real x) {
  real t = x - 1;
  bool far = x > LOGARITHMIC_FROM;
  real excess = t + squareRoot(multiplyAdd(t, t, 2 * t));
  return x < 1 ? NAN : log1p(far ? t : excess) + (far ? (real)M_LN2 : 0);
}

BUILTIN real atanh(real x) {
  real a = magnitude(x);
  return withSignOf(log1p(2 * a / (1 - a)) / 2, x);
}
