// The functions that act on a number's bits, and are the same for all three types.
#pragma once

#include "kernels-builtin/math/real.h"

BUILTIN real fabs(real x) { return magnitude(x); }
BUILTIN real copysign(real x, real y) { return withSignOf(x, y); }
BUILTIN real nan(Bits code) { return fromBits(bitsOf(NAN) | code % SIGN_BIT); }

BUILTIN real nextafter(real x, real y) {
  real next = fromBits(bitsOf(x) + ((x < y) == hasSignBit(x) ? -1 : 1));
  if (x == 0) next = withSignOf(fromBits(1), y);
  return isNan(x) || isNan(y) ? x + y : x == y ? y : next;
}
