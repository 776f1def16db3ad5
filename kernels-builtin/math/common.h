// The common functions.
#pragma once

#include "kernels-builtin/math/exact.h"

BUILTIN real max(real x, real y) { return atLeast(x, y); }
BUILTIN real min(real x, real y) { return atMost(x, y); }
BUILTIN real clamp(real x, real low, real high) { return fmin(larger(x, low), high); }

BUILTIN real degrees(real x) { return x * (real)(180 / M_PI); }
BUILTIN real radians(real x) { return x * (real)(M_PI / 180); }

BUILTIN real mix(real x, real y, real a) { return multiplyAdd(y - x, a, x); }
BUILTIN real step(real edge, real x) { return x < edge ? 0.0f : 1.0f; }
BUILTIN real sign(real x) { return x == 0 ? flushed(x) : isNan(x) ? 0 : withSignOf(1, x); }

BUILTIN real smoothstep(real start, real end, real x) {
  real t = smaller(larger((x - start) / (end - start), 0), 1);
  return t * t * multiplyAdd(t, -2, 3);
}
