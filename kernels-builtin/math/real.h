// The type that the math functions are being compiled for, and operations on its bits.
//
// The functions are written once, for `real`. half.cl, float.cl and double.cl each define REAL and include them.
#pragma once

#include "kernels-builtin/builtin.h"
#include "kernels-builtin/denormals.h"

#define BY_TYPE(forHalf, forFloat, forDouble) JOIN(BY_TYPE_, REAL)(forHalf, forFloat, forDouble)
#define BY_TYPE_half(forHalf, forFloat, forDouble) forHalf
#define BY_TYPE_float(forHalf, forFloat, forDouble) forFloat
#define BY_TYPE_double(forHalf, forFloat, forDouble) forDouble

typedef REAL real;
typedef BY_TYPE(ushort, uint, ulong) Bits;
#define VECTOR_TYPES(N, ...)     \
  typedef JOIN(REAL, N) real##N; \
  typedef JOIN(BY_TYPE(ushort, uint, ulong), N) Bits##N;
EACH_VECTOR_WIDTH(VECTOR_TYPES)

#define WIDTH BY_TYPE(16, 32, 64)
#define FRACTION_BITS BY_TYPE(10, 23, 52)
#define BIAS BY_TYPE(15, 127, 1023)
#define SIGN_BIT ((Bits)1 << (WIDTH - 1))
#define FRACTION_MASK (((Bits)1 << FRACTION_BITS) - 1)
#define SMALLEST_NORMAL BY_TYPE(HALF_MIN, FLT_MIN, DBL_MIN)
#define LARGEST BY_TYPE(HALF_MAX, FLT_MAX, DBL_MAX)
#define EPSILON BY_TYPE(HALF_EPSILON, FLT_EPSILON, DBL_EPSILON)

/// Vectorized code skips what this guards unless some work-item needs it.
#define UNLIKELY(condition) __builtin_expect(condition, 0)

HELPER Bits bitsOf(real x) { return AS(Bits, x); }
HELPER real fromBits(Bits bits) { return AS(real, bits); }

HELPER bool isNan(real x) { return x != x; }
HELPER bool hasSignBit(real x) { return bitsOf(x) >= SIGN_BIT; }
HELPER real magnitude(real x) { return __builtin_elementwise_abs(x); }
HELPER bool isInfinite(real x) { return magnitude(x) == INFINITY; }
HELPER real withSignOf(real x, real sign) { return __builtin_elementwise_copysign(x, sign); }
/// Negates x if the top bit of `flip` is set.
HELPER real flipSign(real x, Bits flip) { return fromBits(bitsOf(x) ^ (flip & SIGN_BIT)); }

// These three keep a NaN in x.
HELPER real atMost(real x, real limit) { return x > limit ? limit : x; }
HELPER real atLeast(real x, real limit) { return x < limit ? limit : x; }
HELPER real within(real x, real low, real high) { return atMost(atLeast(x, low), high); }
