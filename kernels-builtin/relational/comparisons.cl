// Comparing and classifying floating-point values. As with the operators, true is 1 in a scalar and -1 in a vector.
#include "kernels-builtin/gentype.h"

#define TRUTH(T, N) BY_WIDTH(N, int, SIGNED(T, N))

#define COMPARISONS(N, T)                                                         \
  BUILTIN TRUTH(T, N) isequal(T##N x, T##N y) { return x == y; }                  \
  BUILTIN TRUTH(T, N) isnotequal(T##N x, T##N y) { return x != y; }               \
  BUILTIN TRUTH(T, N) isgreater(T##N x, T##N y) { return x > y; }                 \
  BUILTIN TRUTH(T, N) isgreaterequal(T##N x, T##N y) { return x >= y; }           \
  BUILTIN TRUTH(T, N) isless(T##N x, T##N y) { return x < y; }                    \
  BUILTIN TRUTH(T, N) islessequal(T##N x, T##N y) { return x <= y; }              \
  BUILTIN TRUTH(T, N) islessgreater(T##N x, T##N y) { return (x < y) | (x > y); } \
  BUILTIN TRUTH(T, N) isordered(T##N x, T##N y) { return (x == x) & (y == y); }   \
  BUILTIN TRUTH(T, N) isunordered(T##N x, T##N y) { return (x != x) | (y != y); }
EACH_GENTYPE(EACH_FLOAT, COMPARISONS)

#define CLASSES(N, T, smallestNormal)                                                         \
  BUILTIN TRUTH(T, N) isnan(T##N x) { return x != x; }                                        \
  BUILTIN TRUTH(T, N) isinf(T##N x) { return __builtin_elementwise_abs(x) == (T)INFINITY; }   \
  BUILTIN TRUTH(T, N) isfinite(T##N x) { return __builtin_elementwise_abs(x) < (T)INFINITY; } \
  BUILTIN TRUTH(T, N) signbit(T##N x) { return AS(SIGNED(T, N), x) < (SIGNED(T, ))0; }        \
  BUILTIN TRUTH(T, N) isnormal(T##N x) { return isfinite(x) & (__builtin_elementwise_abs(x) >= smallestNormal); }
EACH_WIDTH(CLASSES, half, HALF_MIN)
EACH_WIDTH(CLASSES, float, FLT_MIN)
EACH_WIDTH(CLASSES, double, DBL_MIN)
