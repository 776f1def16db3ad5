// The functions that act on a number's bits, and are the same for all three types.
#pragma once

#include "kernels-builtin/math/real.h"

BUILTIN real fabs(real x) { return magnitude(x); }
BUILTIN real copysign(real x, real y) { return withSignOf(x, y); }
BUILTIN real nan(Bits code) { return fromBits(bitsOf(NAN) | code % SIGN_BIT); }

/// Counts the numbers in their order. Unlike a comparison, it tells denormals apart even where they are flushed.
HELPER Bits rankOf(real x) { return hasSignBit(x) ? -bitsOf(x) : bitsOf(x) + SIGN_BIT; }

BUILTIN real nextafter(real x, real y) {
  Bits from = rankOf(x), to = rankOf(y);
  real next = fromBits(bitsOf(x) + ((from < to) == hasSignBit(x) ? -1 : 1));
  if (from == rankOf((real)0)) next = withSignOf(fromBits(1), y);
  return isNan(x) || isNan(y) ? x + y : from == to ? y : next;
}
