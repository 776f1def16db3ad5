// The arithmetic that the float and double functions are made of. It is right with and without FMA instructions.
#pragma once

#include "kernels-builtin/math/real.h"

#if WIDTH == 32
#include "kernels-builtin/math/generated/float_coefficients.h"
#else
#include "kernels-builtin/math/generated/double_coefficients.h"
#endif

#define BY_PRECISION(forFloat, forDouble) BY_TYPE(, forFloat, forDouble)

/// a * b + c, fused if the target can.
HELPER real multiplyAdd(real a, real b, real c) {
#pragma OPENCL FP_CONTRACT ON
  return a * b + c;
}

#if WIDTH == 32
HELPER float residualWithoutFma(float a, float b, float c) { return (double)a * b + c; }
#else
/// Dekker's product, from halves whose products are exact. `a` is cut, not rounded, so that it cannot overflow.
HELPER double residualByHalves(double a, double b, double c) {
  Bits upper = (Bits)-1 << 27;
  double aHigh = fromBits(bitsOf(a) & upper), aLow = a - aHigh;
  double bHigh = fromBits((bitsOf(b) + (1 << 26)) & upper), bLow = b - bHigh;
  double product = a * b;
  return (product + c) + (aHigh * bHigh - product + aLow * bHigh + aHigh * bLow + aLow * bLow);
}

/// The low half of a tiny factor could be flushed.
HELPER double scaleOfFactor(double x) { return __weft_flushes_denormals() && magnitude(x) < 0x1p-450 ? 0x1p300 : 1; }

HELPER double residualWithoutFma(double a, double b, double c) {
  double aScale = scaleOfFactor(a), bScale = scaleOfFactor(b);
  return residualByHalves(a * aScale, b * bScale, c * (aScale * bScale)) / (aScale * bScale);
}
#endif

/// a * b + c with the product exact on every target, for sums that cancel.
HELPER real residual(real a, real b, real c) {
  return __weft_has_fma() ? __builtin_elementwise_fma(a, b, c) : residualWithoutFma(a, b, c);
}

HELPER real squareRoot(real x) { return __builtin_elementwise_sqrt(x); }

// Horner's rule is one chain of dependent operations. A long polynomial runs as two, of its odd and its even terms.
#define DEFINE_POLYNOMIAL(T)                                                                            \
  HELPER T horner(T x, __constant T* coefficients, int first, int step, int count) {                    \
    _Pragma("OPENCL FP_CONTRACT ON");                                                                   \
    int last = count - 1 - (count - 1 - first) % step;                                                  \
    T sum = coefficients[last];                                                                         \
    _Pragma("unroll") for (int i = last - step; i >= first; i -= step) sum = sum * x + coefficients[i]; \
    return sum;                                                                                         \
  }                                                                                                     \
  HELPER T polynomial(T x, __constant T* coefficients, int count) {                                     \
    _Pragma("OPENCL FP_CONTRACT ON");                                                                   \
    if (count < 10) return horner(x, coefficients, 0, 1, count);                                        \
    T tail = horner(x * x, coefficients, 2, 2, count) * x + horner(x * x, coefficients, 1, 2, count);   \
    return tail * x + coefficients[0];                                                                  \
  }
DEFINE_POLYNOMIAL(float)
DEFINE_POLYNOMIAL(double)

#define POLYNOMIAL(x, coefficients) polynomial(x, coefficients, sizeof coefficients / sizeof coefficients[0])
#define RATIONAL(x, coefficients) (POLYNOMIAL(x, coefficients) / POLYNOMIAL(x, coefficients##Denominator))

/// Adding this rounds a small number to an integer, and leaves that integer in the low bits of the sum.
#define ROUNDING_SHIFT ((real)1.5 / EPSILON)

/// 2^n, for a normal result.
HELPER real powerOfTwo(Bits n) { return fromBits((n + BIAS) << FRACTION_BITS); }

/// A number with twice the precision: high + low.
typedef struct {
  real high, low;
} Pair;

/// The exact sum. `large` is zero, or its exponent is at least that of `small`.
HELPER Pair exactSum(real large, real small) {
  real sum = large + small;
  return (Pair){sum, large - sum + small};
}

HELPER Pair exactProduct(real a, real b) {
  real product = a * b;
  return (Pair){product, residual(a, b, -product)};
}

HELPER Pair pairProduct(real a, Pair b) {
  Pair product = exactProduct(a, b.high);
  return (Pair){product.high, multiplyAdd(a, b.low, product.low)};
}
