// The vector forms of the math and common functions, which follow their scalar definitions.
#pragma once

#include "kernels-builtin/math/function_lists.h"
#include "kernels-builtin/math/real.h"

#define UNARY_FORMS(f) VECTOR_FORMS_1(real, f, real)
#define BINARY_FORMS(f) VECTOR_FORMS_2(real, f, real, real)
#define TERNARY_FORMS(f) VECTOR_FORMS_3(real, f, real, real, real)
#define FORMS_WITH_INT(f) VECTOR_FORMS_2(real, f, real, int)

EACH_UNARY_FUNCTION(UNARY_FORMS)
EACH_BINARY_FUNCTION(BINARY_FORMS)
EACH_TERNARY_FUNCTION(TERNARY_FORMS)
EACH_FUNCTION_OF_INT(FORMS_WITH_INT)
UNARY_FORMS(fabs)
BINARY_FORMS(copysign)
BINARY_FORMS(nextafter)
TERNARY_FORMS(fma)
VECTOR_FORMS_1(int, ilogb, real)
VECTOR_FORMS_1(real, nan, Bits)

POINTER_FORMS_1(real, fract, real, real)
POINTER_FORMS_1(real, modf, real, real)
POINTER_FORMS_1(real, sincos, real, real)
POINTER_FORMS_1(real, frexp, real, int)
POINTER_FORMS_1(real, lgamma_r, real, int)
POINTER_FORMS_2(real, remquo, real, real, int)

#define FORMS_WITH_SCALARS(N, ...)                                                                        \
  BUILTIN real##N fmax(real##N x, real y) { return fmax(x, (real##N)y); }                                 \
  BUILTIN real##N fmin(real##N x, real y) { return fmin(x, (real##N)y); }                                 \
  BUILTIN real##N max(real##N x, real y) { return max(x, (real##N)y); }                                   \
  BUILTIN real##N min(real##N x, real y) { return min(x, (real##N)y); }                                   \
  BUILTIN real##N ldexp(real##N x, int n) { return ldexp(x, (int##N)n); }                                 \
  BUILTIN real##N step(real edge, real##N x) { return step((real##N)edge, x); }                           \
  BUILTIN real##N mix(real##N x, real##N y, real a) { return mix(x, y, (real##N)a); }                     \
  BUILTIN real##N clamp(real##N x, real low, real high) { return clamp(x, (real##N)low, (real##N)high); } \
  BUILTIN real##N smoothstep(real start, real end, real##N x) { return smoothstep((real##N)start, (real##N)end, x); }
EACH_VECTOR_WIDTH(FORMS_WITH_SCALARS)
