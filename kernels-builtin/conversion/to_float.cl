// Conversions to floating-point types.
//
// Kernels always run in round-to-nearest mode. The other modes convert the nearest value back, to see on which side of
// the exact one it lies, and step to its neighbour if that is the wrong side.
#include "kernels-builtin/denormals.h"
#include "kernels-builtin/gentype.h"

enum Direction { TowardZero, Upward, Downward };

#define STEP(D)                                                                      \
  HELPER D stepped(D nearest, bool tooHigh, bool tooLow, enum Direction direction) { \
    SIGNED(D, ) bits = AS(SIGNED(D, ), nearest);                                     \
    bool negative = bits < 0;                                                        \
    bool wantsUp = direction == Upward || (direction == TowardZero && negative);     \
    if (wantsUp ? tooLow : tooHigh) bits += wantsUp == negative ? -1 : 1;            \
    return AS(D, bits);                                                              \
  }
EACH_FLOAT(STEP)

#define FROM_INTEGER(S, D, digits)                                               \
  HELPER D directedTo_##D(S x, enum Direction direction) {                       \
    D nearest = x;                                                               \
    if (BITS(S) <= digits) return nearest;                                       \
    bool beyond = nearest >= (D)HIGHEST(S);                                      \
    S back = beyond ? 0 : nearest;                                               \
    return stepped(nearest, beyond || back > x, !beyond && back < x, direction); \
  }
EACH_INTEGER(FROM_INTEGER, float, FLT_MANT_DIG)
EACH_INTEGER(FROM_INTEGER, double, DBL_MANT_DIG)

#define FROM_FLOAT(S, D)                                                                                      \
  HELPER D directedTo_##D(S x, enum Direction direction) {                                                    \
    D nearest = x;                                                                                            \
    return sizeof(D) >= sizeof(S) ? nearest : flushed(stepped(nearest, nearest > x, nearest < x, direction)); \
  }
EACH_FLOAT(FROM_FLOAT, float)
EACH_FLOAT(FROM_FLOAT, double)
FROM_FLOAT(float, half)

// Processors convert to half only from float. These give a float that rounds to the same half as x does in every mode.
// An integer too long for a float overflows a half anyway, and a double keeps its lost digits as a sticky bit.
#define EXACT_ENOUGH(S) \
  HELPER float towardHalf(S x) { return x; }
EACH_INTEGER(EXACT_ENOUGH)
EXACT_ENOUGH(half)
EXACT_ENOUGH(float)
HELPER float towardHalf(double x) {
  // A denormal would be taken for zero, and then not be rounded away from it.
  if (__weft_flushes_denormals() && x != 0 && __builtin_elementwise_abs(x) < FLT_MIN) return x < 0 ? -FLT_MIN : FLT_MIN;
  float truncated = directedTo_float(x, TowardZero);
  return as_float(as_uint(truncated) | (truncated != x));
}

#define SOURCE_half(x) towardHalf(x)
#define SOURCE_float(x) x
#define SOURCE_double(x) x

#define DIRECTED_FORM(N, D, mode, S) \
  BUILTIN D##N convert_##D##N##mode(S##N a) { return (D##N)(ELEMENTS(N, CALL_1, convert_##D##mode)); }
#define DIRECTED(D, mode, S, direction)                                                 \
  BUILTIN D convert_##D##mode(S x) { return directedTo_##D(SOURCE_##D(x), direction); } \
  EACH_VECTOR_WIDTH(DIRECTED_FORM, D, mode, S)

#define NEAREST(N, D, S)                                                                          \
  HELPER D##N nearestTo_##D(S##N a) {                                                             \
    if (sizeof(D) != sizeof(half) || sizeof(S) < sizeof(double)) return CAST(D, N, a);            \
    return CAST(D, N, BY_WIDTH(N, towardHalf(a), ((float##N)(ELEMENTS(N, CALL_1, towardHalf))))); \
  }                                                                                               \
  BUILTIN D##N convert_##D##N(S##N x) { return nearestTo_##D(x); }                                \
  BUILTIN D##N convert_##D##N##_rte(S##N x) { return nearestTo_##D(x); }

#define FROM(S, D)                 \
  EACH_WIDTH(NEAREST, D, S)        \
  DIRECTED(D, _rtz, S, TowardZero) \
  DIRECTED(D, _rtp, S, Upward)     \
  DIRECTED(D, _rtn, S, Downward)
EACH_TYPE(FROM, half)
EACH_TYPE(FROM, float)
EACH_TYPE(FROM, double)
