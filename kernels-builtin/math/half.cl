// The math, common and geometric functions of half. They compute in float, whose error vanishes in the last rounding.
#define REAL half

#include "kernels-builtin/math/function_lists.h"
#include "kernels-builtin/math/representation.h"

/// A builtin of float.cl, which defining its half form would hide.
#define IMPORTED __attribute__((overloadable))

#define UNARY_BY_FLOAT(f)  \
  IMPORTED float f(float); \
  BUILTIN half f(half x) { return f((float)x); }
#define BINARY_BY_FLOAT(f)        \
  IMPORTED float f(float, float); \
  BUILTIN half f(half x, half y) { return f((float)x, (float)y); }
#define TERNARY_BY_FLOAT(f)              \
  IMPORTED float f(float, float, float); \
  BUILTIN half f(half x, half y, half z) { return f((float)x, (float)y, (float)z); }
#define WITH_INT_BY_FLOAT(f)    \
  IMPORTED float f(float, int); \
  BUILTIN half f(half x, int n) { return f((float)x, n); }
/// The second result is a P, which the float form gives as a WIDE.
#define STORING_BY_FLOAT(f, P, WIDE)         \
  IMPORTED float f(float, __private WIDE*);  \
  BUILTIN half f(half x, __private P* out) { \
    WIDE second;                             \
    float first = f((float)x, &second);      \
    *out = second;                           \
    return first;                            \
  }

EACH_UNARY_FUNCTION(UNARY_BY_FLOAT)
EACH_BINARY_FUNCTION(BINARY_BY_FLOAT)
EACH_TERNARY_FUNCTION(TERNARY_BY_FLOAT)
EACH_FUNCTION_OF_INT(WITH_INT_BY_FLOAT)
STORING_BY_FLOAT(modf, half, float)
STORING_BY_FLOAT(sincos, half, float)
STORING_BY_FLOAT(frexp, int, int)
STORING_BY_FLOAT(lgamma_r, int, int)

IMPORTED int ilogb(float);
BUILTIN int ilogb(half x) { return ilogb((float)x); }

IMPORTED float remquo(float, float, __private int*);
BUILTIN half remquo(half x, half y, __private int* quotient) { return remquo((float)x, (float)y, quotient); }

IMPORTED float fract(float, __private float*);
BUILTIN half fract(half x, __private half* whole) {
  float wide;
  half fraction = fract((float)x, &wide);
  *whole = wide;
  return atMost(fraction, 1 - EPSILON / 2);
}

// The product is exact in float. The sum is rounded to odd, so that rounding it again to half does no harm.
BUILTIN half fma(half a, half b, half c) {
  float product = (float)a * b;
  float sum = product + c;
  float addedPart = sum - product;
  float error = (product - (sum - addedPart)) + (c - addedPart);
  uint towardZero = as_uint(sum) - ((error < 0) != (sum < 0));
  return error < 0 || error > 0 ? as_float(towardZero | 1) : sum;
}

#define CONVERT(x, T) __builtin_convertvector(x, T)
#define GEOMETRIC_BY_FLOAT(N)                                                                                 \
  IMPORTED float dot(float##N, float##N), length(float##N);                                                   \
  IMPORTED float##N normalize(float##N);                                                                      \
  BUILTIN half dot(half##N a, half##N b) { return dot(CONVERT(a, float##N), CONVERT(b, float##N)); }          \
  BUILTIN half length(half##N p) { return length(CONVERT(p, float##N)); }                                     \
  BUILTIN half distance(half##N a, half##N b) { return length(CONVERT(a, float##N) - CONVERT(b, float##N)); } \
  BUILTIN half##N normalize(half##N p) { return CONVERT(normalize(CONVERT(p, float##N)), half##N); }
#define CROSS_BY_FLOAT(N)                                                       \
  IMPORTED float##N cross(float##N, float##N);                                  \
  BUILTIN half##N cross(half##N a, half##N b) {                                 \
    return CONVERT(cross(CONVERT(a, float##N), CONVERT(b, float##N)), half##N); \
  }

UNARY_BY_FLOAT(length)
UNARY_BY_FLOAT(normalize)
BINARY_BY_FLOAT(dot)
BINARY_BY_FLOAT(distance)
GEOMETRIC_BY_FLOAT(2)
GEOMETRIC_BY_FLOAT(3)
GEOMETRIC_BY_FLOAT(4)
CROSS_BY_FLOAT(3)
CROSS_BY_FLOAT(4)

#include "kernels-builtin/math/vector_forms.h"
