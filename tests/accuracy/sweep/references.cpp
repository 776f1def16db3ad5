#include "tests/accuracy/sweep/references.h"

#include <climits>
#include <cmath>
#include <numbers>

namespace weft::accuracy {

long double roundedToOdd(Arguments arguments, int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr)) {
  MPFR_DECL_INIT(x, 53);
  MPFR_DECL_INIT(y, 53);
  MPFR_DECL_INIT(z, 53);
  MPFR_DECL_INIT(result, 64);
  mpfr_set_d(x, arguments[0], MPFR_RNDN);
  mpfr_set_d(y, arguments[1], MPFR_RNDN);
  mpfr_set_d(z, arguments[2], MPFR_RNDN);
  const bool inexact = operation(result, x, y, z) != 0;
  if (inexact && mpfr_min_prec(result) < 64) (mpfr_signbit(result) ? mpfr_nextbelow : mpfr_nextabove)(result);
  return mpfr_get_ld(result, MPFR_RNDN);
}

namespace reference {

long double rsqrt(Arguments a) { return a[0] == 0 ? 1 / a[0] : precisely<mpfr_rec_sqrt>(a); }

long double powr(Arguments a) { return std::isnan(a[1]) ? NAN : precisely<mpfr_powr>(a); }

long double lgamma(Arguments a) {
  return roundedToOdd(a, [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr, mpfr_srcptr) {
    int sign = 0;
    return mpfr_lgamma(result, &sign, x, MPFR_RNDZ);
  });
}

long double gammaSign(Arguments a) {
  if (a[0] > 0) return 1;
  if (!(a[0] > std::floor(a[0]))) return 0;
  return std::fmod(std::floor(a[0]), 2) == 0 ? 1 : -1;
}

long double maxmag(Arguments a) {
  if (std::abs(a[0]) == std::abs(a[1])) return std::signbit(a[0]) ? a[1] : a[0];
  return std::isnan(a[0]) || std::abs(a[1]) > std::abs(a[0]) ? a[1] : a[0];
}

long double minmag(Arguments a) {
  if (std::abs(a[0]) == std::abs(a[1])) return std::signbit(a[0]) ? a[0] : a[1];
  return std::isnan(a[0]) || std::abs(a[1]) < std::abs(a[0]) ? a[1] : a[0];
}

long double fract(Arguments a) {
  if (a[0] == 0 || std::isinf(a[0])) return std::copysign(0, a[0]);
  return a[0] == std::floor(a[0]) ? 0 : precisely<mpfr_sub>({a[0], std::floor(a[0])});
}

long double frexpMantissa(Arguments a) {
  int exponent = 0;
  return std::frexp(a[0], &exponent);
}

long double frexpExponent(Arguments a) { return a[0] != 0 && std::isfinite(a[0]) ? std::ilogb(a[0]) + 1 : 0; }

long double ilogb(Arguments a) { return a[0] == 0 ? INT_MIN : std::isfinite(a[0]) ? std::ilogb(a[0]) : INT_MAX; }

long double quotientBits(Arguments a) {
  return roundedToOdd(a, [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, mpfr_srcptr) {
    long quotient = 0;
    mpfr_remquo(result, &quotient, x, y, MPFR_RNDZ);
    return mpfr_set_si(result, mpfr_nan_p(result) ? 0 : quotient % 128, MPFR_RNDZ);
  });
}

long double length(Arguments a) {
  long double squares = 0;
  for (long double element : a) squares += element * element;
  return std::sqrt(squares);
}

double quickFract(double x) { return x == 0 || std::isinf(x) ? std::copysign(0, x) : x - std::floor(x); }

double quickSinpi(double x) {
  const double n = std::rint(std::abs(x));
  const double sine = std::sin((std::abs(x) - n) * std::numbers::pi);
  return std::copysign(1, x) * (std::fmod(n, 2) == 0 ? sine : 0 - sine);
}

double quickCospi(double x) { return quickSinpi(0.5 - std::fmod(std::abs(x), 2)) + 0; }

}  // namespace reference
}  // namespace weft::accuracy
