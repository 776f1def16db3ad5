// cl_intel_bfloat16_conversions. A bfloat16 is the upper half of a float.
#include "kernels-builtin/gentype.h"

// Rounding would carry a NaN into the sign, or leave none of its payload.
#define CONVERSIONS(N, ...)                                                                      \
  BUILTIN ushort##N intel_convert_bfloat16##N##_as_ushort##N(float##N x) {                       \
    uint##N bits = as_uint##N(x), toEven = bits + 0x7fff + (bits >> 16 & 1);                     \
    return CAST(ushort, N, ((bits & 0x7fffffff) > 0x7f800000 ? bits | 0x400000 : toEven) >> 16); \
  }                                                                                              \
  BUILTIN float##N intel_convert_as_bfloat16##N##_float##N(ushort##N x) { return as_float##N(CAST(uint, N, x) << 16); }
EACH_WIDTH(CONVERSIONS, )
