// cl_amd_popcnt
#include "kernels-builtin/builtin.h"

#define POPCNT(N, T) \
  BUILTIN T##N popcnt(T##N x) { return __builtin_elementwise_popcount(x); }
EACH_GENTYPE(EACH_INTEGER, POPCNT)
