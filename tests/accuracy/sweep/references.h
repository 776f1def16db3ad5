// Exact results: from MPFR, or from the C library where a long double holds them exactly.
#pragma once

#include <cstdint>

// MPFR declares its functions of intmax_t only after <cstdint>.
#include <mpfr.h>

#include "tests/accuracy/sweep/functions.h"

namespace weft::accuracy {

/// Runs an MPFR operation that rounds toward zero and returns its ternary value, and rounds the result to odd.
long double roundedToOdd(Arguments arguments, int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr));

/// The Reference for a function of MPFR with one to three arguments, of which the second may be an integer.
template <auto Operation>
long double precisely(Arguments arguments) {
  return roundedToOdd(arguments, [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, mpfr_srcptr z) {
    if constexpr (requires { Operation(result, x, MPFR_RNDZ); }) {
      return Operation(result, x, MPFR_RNDZ);
    } else if constexpr (requires { Operation(result, x, y, MPFR_RNDZ); }) {
      return Operation(result, x, y, MPFR_RNDZ);
    } else if constexpr (requires { Operation(result, x, y, z, MPFR_RNDZ); }) {
      return Operation(result, x, y, z, MPFR_RNDZ);
    } else {
      return Operation(result, x, mpfr_get_si(y, MPFR_RNDZ), MPFR_RNDZ);
    }
  });
}

// What OpenCL defines differently from MPFR and C, or has in addition.
namespace reference {

long double rsqrt(Arguments a);
long double powr(Arguments a);
long double lgamma(Arguments a);
long double gammaSign(Arguments a);
long double maxmag(Arguments a);
long double minmag(Arguments a);
long double fract(Arguments a);
long double frexpMantissa(Arguments a);
long double frexpExponent(Arguments a);
long double ilogb(Arguments a);
long double quotientBits(Arguments a);
long double length(Arguments a);

double quickFract(double x);
double quickSinpi(double x);
double quickCospi(double x);

}  // namespace reference
}  // namespace weft::accuracy
