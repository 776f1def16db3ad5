// Integer functions other than products and bit operations.
#include "kernels-builtin/gentype.h"

#define ARITHMETIC(N, T)                                                                                              \
  BUILTIN T##N min(T##N x, T##N y) { return __builtin_elementwise_min(x, y); }                                        \
  BUILTIN T##N max(T##N x, T##N y) { return __builtin_elementwise_max(x, y); }                                        \
  BUILTIN T##N clamp(T##N x, T##N low, T##N high) {                                                                   \
    return __builtin_elementwise_min(__builtin_elementwise_max(x, low), high);                                        \
  }                                                                                                                   \
  BUILTIN T##N add_sat(T##N x, T##N y) { return __builtin_elementwise_add_sat(x, y); }                                \
  BUILTIN T##N sub_sat(T##N x, T##N y) { return __builtin_elementwise_sub_sat(x, y); }                                \
  BUILTIN T##N hadd(T##N x, T##N y) { return (x & y) + ((x ^ y) >> 1); }                                              \
  BUILTIN T##N rhadd(T##N x, T##N y) { return (x | y) - ((x ^ y) >> 1); }                                             \
  BUILTIN UNSIGNED(T, N) abs_diff(T##N x, T##N y) {                                                                   \
    return AS(UNSIGNED(T, N), __builtin_elementwise_max(x, y)) - AS(UNSIGNED(T, N), __builtin_elementwise_min(x, y)); \
  }
EACH_GENTYPE(EACH_INTEGER, ARITHMETIC)

#define SCALAR_BOUNDS(N, T)                                                       \
  BUILTIN T##N min(T##N x, T y) { return __builtin_elementwise_min(x, (T##N)y); } \
  BUILTIN T##N max(T##N x, T y) { return __builtin_elementwise_max(x, (T##N)y); } \
  BUILTIN T##N clamp(T##N x, T low, T high) { return AT_MOST(T, N, AT_LEAST(T, N, x, low), high); }
#define EACH_SCALAR_BOUNDS(T) EACH_VECTOR_WIDTH(SCALAR_BOUNDS, T)
EACH_INTEGER(EACH_SCALAR_BOUNDS)

#define ABS(N, T)                                                                   \
  BUILTIN u##T##N abs(T##N x) { return AS(u##T##N, __builtin_elementwise_abs(x)); } \
  BUILTIN u##T##N abs(u##T##N x) { return x; }
EACH_GENTYPE(EACH_SIGNED, ABS)

#define UPSAMPLE(N, T, Wide)                                          \
  BUILTIN u##Wide##N upsample(u##T##N high, u##T##N low) {            \
    return CAST(u##Wide, N, high) << BITS(T) | CAST(u##Wide, N, low); \
  }                                                                   \
  BUILTIN Wide##N upsample(T##N high, u##T##N low) { return AS(Wide##N, upsample(AS(u##T##N, high), low)); }
EACH_WIDTH(UPSAMPLE, char, short)
EACH_WIDTH(UPSAMPLE, short, int)
EACH_WIDTH(UPSAMPLE, int, long)
