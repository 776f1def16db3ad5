// The functions with a regular signature that half takes from float.
#pragma once

// clang-format off
#define EACH_UNARY_FUNCTION(M) \
  M(acos) M(acosh) M(acospi) M(asin) M(asinh) M(asinpi) M(atan) M(atanh) M(atanpi) M(cbrt) M(ceil) M(cos) M(cosh) \
  M(cospi) M(degrees) M(erf) M(erfc) M(exp) M(exp10) M(exp2) M(expm1) M(floor) M(lgamma) M(log) M(log10) M(log1p) \
  M(log2) M(logb) M(radians) M(rint) M(round) M(rsqrt) M(sign) M(sin) M(sinh) M(sinpi) M(sqrt) M(tan) M(tanh) \
  M(tanpi) M(tgamma) M(trunc)
#define EACH_BINARY_FUNCTION(M) \
  M(atan2) M(atan2pi) M(fdim) M(fmax) M(fmin) M(fmod) M(hypot) M(max) M(maxmag) M(min) M(minmag) M(pow) M(powr) \
  M(remainder) M(step)
#define EACH_TERNARY_FUNCTION(M) M(clamp) M(mad) M(mix) M(smoothstep)
#define EACH_FUNCTION_OF_INT(M) M(ldexp) M(pown) M(rootn)
// clang-format on
