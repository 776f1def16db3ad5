// Choosing by masks, and testing them.
#include "kernels-builtin/gentype.h"

#define SELECTION(N, T)                                                             \
  BUILTIN T##N select(T##N a, T##N b, SIGNED(T, N) mask) { return mask ? b : a; }   \
  BUILTIN T##N select(T##N a, T##N b, UNSIGNED(T, N) mask) { return mask ? b : a; } \
  BUILTIN T##N bitselect(T##N a, T##N b, T##N mask) {                               \
    UNSIGNED(T, N) bits = AS(UNSIGNED(T, N), a);                                    \
    bits ^= (bits ^ AS(UNSIGNED(T, N), b)) & AS(UNSIGNED(T, N), mask);              \
    return AS(T##N, bits);                                                          \
  }
EACH_GENTYPE(EACH_TYPE, SELECTION)

#define FOLD_2(op, x) (x.s0 op x.s1)
#define FOLD_3(op, x) (x.s0 op x.s1 op x.s2)
#define FOLD_4(op, x) FOLD_2(op, (x.lo op x.hi))
#define FOLD_8(op, x) FOLD_4(op, (x.lo op x.hi))
#define FOLD_16(op, x) FOLD_8(op, (x.lo op x.hi))
#define FOLD_(op, x) x
#define MASK_TESTS(N, T)                                 \
  BUILTIN int any(T##N x) { return FOLD_##N(|, x) < 0; } \
  BUILTIN int all(T##N x) { return FOLD_##N(&, x) < 0; }
EACH_GENTYPE(EACH_SIGNED, MASK_TESTS)
