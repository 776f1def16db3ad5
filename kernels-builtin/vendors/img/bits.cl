// cl_img_bitwise_ops
#include "kernels-builtin/gentype.h"

/// Moves the upper half of each run of 2 * `by` bits up by its length.
#define SPREAD(T, x, by, kept) \
  if (BITS(T) > 2 * by) x = (x | x << (UNSIGNED(T, ))(by % BITS(T))) & (UNSIGNED(T, ))kept

#define INTERLEAVE(N, T)                                                                             \
  HELPER UNSIGNED(T, N) toEvenBits(T##N value) {                                                     \
    UNSIGNED(T, N) x = AS(UNSIGNED(T, N), value) & (UNSIGNED(T, ))(ULONG_MAX >> (64 - BITS(T) / 2)); \
    SPREAD(T, x, 16, 0x0000ffff0000ffff);                                                            \
    SPREAD(T, x, 8, 0x00ff00ff00ff00ff);                                                             \
    SPREAD(T, x, 4, 0x0f0f0f0f0f0f0f0f);                                                             \
    SPREAD(T, x, 2, 0x3333333333333333);                                                             \
    SPREAD(T, x, 1, 0x5555555555555555);                                                             \
    return x;                                                                                        \
  }                                                                                                  \
  BUILTIN T##N img_bit_interleave(T##N a, T##N b) { return CAST(T, N, toEvenBits(a) | toEvenBits(b) << 1); }
EACH_GENTYPE(EACH_INTEGER, INTERLEAVE)
