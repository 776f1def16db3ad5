// Conversions between integer types, on which a rounding mode has no effect.
#include "kernels-builtin/gentype.h"

#define NARROWER_LOW(D, S) (LOWEST(D) > LOWEST(S) ? LOWEST(D) : LOWEST(S))
#define NARROWER_HIGH(D, S) (HIGHEST(D) < HIGHEST(S) ? HIGHEST(D) : HIGHEST(S))

#define IN_MODE(mode, N, D, S)                                        \
  BUILTIN D##N convert_##D##N##mode(S##N x) { return CAST(D, N, x); } \
  BUILTIN D##N convert_##D##N##_sat##mode(S##N x) { return CAST(D, N, clampTo_##D(x)); }
#define AT_WIDTH(N, D, S)                                                             \
  HELPER S##N clampTo_##D(S##N x) {                                                   \
    return AT_MOST(S, N, AT_LEAST(S, N, x, NARROWER_LOW(D, S)), NARROWER_HIGH(D, S)); \
  }                                                                                   \
  EACH_ROUNDING(IN_MODE, N, D, S)
#define FROM(S, D) EACH_WIDTH(AT_WIDTH, D, S)

EACH_INTEGER(FROM, char)
EACH_INTEGER(FROM, uchar)
EACH_INTEGER(FROM, short)
EACH_INTEGER(FROM, ushort)
EACH_INTEGER(FROM, int)
EACH_INTEGER(FROM, uint)
EACH_INTEGER(FROM, long)
EACH_INTEGER(FROM, ulong)
