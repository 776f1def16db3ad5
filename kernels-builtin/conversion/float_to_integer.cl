// Conversions from floating-point to integer types.
//
// LLVM gives no value to a cast that is out of range, so even the unsaturated forms clamp first.
#include "kernels-builtin/gentype.h"

// The cast itself rounds toward zero.
#define ROUND(x) x
#define ROUND_rtz(x) x
#define ROUND_rte(x) __builtin_elementwise_rint(x)
#define ROUND_rtp(x) __builtin_elementwise_ceil(x)
#define ROUND_rtn(x) __builtin_elementwise_floor(x)

/// The greatest value of D that a significand of so many digits holds.
#define HIGHEST_EXACT(D, digits) (HIGHEST(D) - (HIGHEST(D) >> (digits)))

#define CASTS(N, D, F, digits)                                                    \
  HELPER D##N clampTo_##D(F##N x) {                                               \
    const F##N low = (F)LOWEST(D), high = (F)HIGHEST_EXACT(D, digits);            \
    x = x > low ? x : low;                                                        \
    return CAST(D, N, x < high ? x : high);                                       \
  }                                                                               \
  HELPER D##N saturateTo_##D(F##N x) {                                            \
    if (IS_SIGNED(D)) x = x == x ? x : (F##N)0;                                   \
    D##N clamped = clampTo_##D(x);                                                \
    if (BITS(D) <= digits) return clamped;                                        \
    SIGNED(D, N) tooHigh = CAST(SIGNED(D, ), N, x > (F)HIGHEST_EXACT(D, digits)); \
    return tooHigh ? (D##N)(D)HIGHEST(D) : clamped;                               \
  }

#define IN_MODE(mode, N, D, S, F)                                                               \
  BUILTIN D##N convert_##D##N##mode(S##N x) { return clampTo_##D(ROUND##mode(CAST(F, N, x))); } \
  BUILTIN D##N convert_##D##N##_sat##mode(S##N x) { return saturateTo_##D(ROUND##mode(CAST(F, N, x))); }

#define CONVERSIONS(N, D)                    \
  CASTS(N, D, float, FLT_MANT_DIG)           \
  CASTS(N, D, double, DBL_MANT_DIG)          \
  EACH_ROUNDING(IN_MODE, N, D, half, float)  \
  EACH_ROUNDING(IN_MODE, N, D, float, float) \
  EACH_ROUNDING(IN_MODE, N, D, double, double)
EACH_GENTYPE(EACH_INTEGER, CONVERSIONS)
