// The inverse trigonometric functions.
#pragma once

#include "kernels-builtin/math/arithmetic.h"

/// The angle of (x, y) in the first quadrant, from the quotient of the smaller by the larger.
HELPER real firstQuadrantAngle(real y, real x) {
  bool steep = y > x;
  real t = (steep ? x : y) / (steep ? y : x);
  real z = t * t;
  real angle = multiplyAdd(z * t, POLYNOMIAL(z, atanTail), t);
  // The diagonal is apart because of 0 / 0 and two infinities, and because programs take 4 atan(1) for pi.
  real diagonal = y == 0 ? 0 : (real)M_PI_4;
  return y == x ? diagonal : steep ? (real)M_PI_2 - angle : angle;
}

BUILTIN real atan(real x) { return withSignOf(firstQuadrantAngle(magnitude(x), 1), x); }

BUILTIN real atan2(real y, real x) {
  real angle = firstQuadrantAngle(magnitude(y), magnitude(x));
  return withSignOf(hasSignBit(x) ? (real)M_PI - angle : angle, y);
}

/// asin a up to 1/2, and above that acos(a) / 2, which is asin sqrt((1 - a) / 2).
HELPER real reducedAsin(real a) {
  real z = a > 0.5f ? multiplyAdd(a, -0.5f, 0.5f) : a * a;
  real s = a > 0.5f ? squareRoot(z) : a;
  return multiplyAdd(z * s, POLYNOMIAL(z, asinTail), s);
}

BUILTIN real asin(real x) {
  real angle = reducedAsin(magnitude(x));
  return withSignOf(magnitude(x) > 0.5f ? multiplyAdd(angle, -2, M_PI_2) : angle, x);
}

BUILTIN real acos(real x) {
  real angle = withSignOf(reducedAsin(magnitude(x)), x);
  return magnitude(x) > 0.5f ? multiplyAdd(angle, 2, x < 0 ? (real)M_PI : 0) : (real)M_PI_2 - angle;
}

// In both precisions, the rounded multiples of pi / 4 become exact quarters.
BUILTIN real asinpi(real x) { return asin(x) * (real)M_1_PI; }
BUILTIN real acospi(real x) { return acos(x) * (real)M_1_PI; }
BUILTIN real atanpi(real x) { return atan(x) * (real)M_1_PI; }
BUILTIN real atan2pi(real y, real x) { return atan2(y, x) * (real)M_1_PI; }
