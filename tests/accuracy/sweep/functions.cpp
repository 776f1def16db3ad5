#include "tests/accuracy/sweep/functions.h"

#include <cmath>
#include <numbers>

#include "tests/accuracy/sweep/references.h"

namespace weft::accuracy {
namespace {

using A = Arguments;
using Exact = long double;
using std::numbers::pi;
constexpr Exact degree = std::numbers::pi_v<Exact> / 180;
constexpr Bounds exact = {Bounds::exact, Bounds::exact, Bounds::exact};
constexpr std::string_view relaxed = "-cl-unsafe-math-optimizations";

constexpr Bounds floatOnly(double bound) { return {Bounds::absent, bound, Bounds::absent}; }

bool withinHalfTurn(A a, const Format&) { return std::abs(a[0]) <= pi; }
bool belowOneRadian(A a, const Format&) { return std::abs(a[0]) <= 1; }
bool moderate(A a, const Format&) { return std::abs(a[0]) <= 32; }
bool moderatePower(A a, const Format&) { return a[0] > 0 && std::abs(a[1] * std::log2(a[0])) <= 120; }
bool positive(A a, const Format&) { return !(a[0] < 0); }
bool negative(A a, const Format&) { return a[0] < 0; }
/// Either zero is a right answer to the choice between the two.
bool notBothZero(A a, const Format&) { return a[0] != 0 || a[1] != 0; }
/// fract stays below one, where rounding would not.
bool fractBelowOne(A a, const Format& format) { return !(a[0] < 0 && a[0] >= -std::ldexp(0.5, -format.digits)); }

// clang-format off
constexpr Function table[] = {
    // name, signature, {half, float, double}, reference, quick reference, expression, metric, domain, options
    {"acos", "rr", {2, 4, 4}, precisely<mpfr_acos>, acos},
    {"acosh", "rr", {2, 4, 4}, precisely<mpfr_acosh>, acosh},
    {"acospi", "rr", {2, 5, 5}, precisely<mpfr_acospi>, [](double x) { return acos(x) / pi; }},
    {"asin", "rr", {2, 4, 4}, precisely<mpfr_asin>, asin},
    {"asinh", "rr", {2, 4, 4}, precisely<mpfr_asinh>, asinh},
    {"asinpi", "rr", {2, 5, 5}, precisely<mpfr_asinpi>, [](double x) { return asin(x) / pi; }},
    {"atan", "rr", {2, 5, 5}, precisely<mpfr_atan>, atan},
    {"atan2", "rrr", {2, 6, 6}, precisely<mpfr_atan2>},
    {"atan2pi", "rrr", {2, 6, 6}, precisely<mpfr_atan2pi>},
    {"atanh", "rr", {2, 5, 5}, precisely<mpfr_atanh>, atanh},
    {"atanpi", "rr", {2, 5, 5}, precisely<mpfr_atanpi>, [](double x) { return atan(x) / pi; }},
    {"cbrt", "rr", {2, 2, 2}, precisely<mpfr_cbrt>, cbrt},
    {"cos", "rr", {2, 4, 4}, precisely<mpfr_cos>, cos},
    {"cosh", "rr", {2, 4, 4}, precisely<mpfr_cosh>, cosh},
    {"cospi", "rr", {2, 4, 4}, precisely<mpfr_cospi>, reference::quickCospi},
    {"degrees", "rr", {2, 2, 2}, [](A a) { return a[0] / degree; }, [](double x) { return x * (180 / pi); }},
    {"erf", "rr", {4, 16, 16}, precisely<mpfr_erf>, erf},
    {"erfc", "rr", {4, 16, 16}, precisely<mpfr_erfc>, erfc},
    {"exp", "rr", {2, 3, 3}, precisely<mpfr_exp>, exp},
    {"exp2", "rr", {2, 3, 3}, precisely<mpfr_exp2>, exp2},
    {"exp10", "rr", {2, 3, 3}, precisely<mpfr_exp10>, exp10},
    {"expm1", "rr", {2, 3, 3}, precisely<mpfr_expm1>, expm1},
    {"hypot", "rrr", {2, 4, 4}, precisely<mpfr_hypot>},
    {"log", "rr", {2, 3, 3}, precisely<mpfr_log>, log},
    {"log2", "rr", {2, 3, 3}, precisely<mpfr_log2>, log2},
    {"log10", "rr", {2, 3, 3}, precisely<mpfr_log10>, log10},
    {"log1p", "rr", {2, 2, 2}, precisely<mpfr_log1p>, log1p},
    {"pow", "rrr", {4, 16, 16}, precisely<mpfr_pow>},
    {"pown", "rir", {4, 16, 16}, precisely<mpfr_pow_si>},
    {"powr", "rrr", {4, 16, 16}, reference::powr},
    {"radians", "rr", {2, 2, 2}, [](A a) { return a[0] * degree; }, [](double x) { return x * (pi / 180); }},
    {"rootn", "rir", {4, 16, 16}, precisely<mpfr_rootn_si>},
    {"rsqrt", "rr", {1, 2, 2}, reference::rsqrt, [](double x) { return 1 / sqrt(x); }},
    {"sin", "rr", {2, 4, 4}, precisely<mpfr_sin>, sin},
    {"sincos_sine", "rr", {2, 4, 4}, precisely<mpfr_sin>, sin, "sincos(x, &second)"},
    {"sincos_cosine", "rr", {2, 4, 4}, precisely<mpfr_cos>, cos, "sincos(x, &second), second"},
    {"sinh", "rr", {2, 4, 4}, precisely<mpfr_sinh>, sinh},
    {"sinpi", "rr", {2, 4, 4}, precisely<mpfr_sinpi>, reference::quickSinpi},
    {"tan", "rr", {2.5, 5, 5}, precisely<mpfr_tan>, tan},
    {"tanh", "rr", {2, 5, 5}, precisely<mpfr_tanh>, tanh},
    {"tanpi", "rr", {2, 6, 6}, precisely<mpfr_tanpi>,
     [](double x) { return reference::quickSinpi(x) / reference::quickCospi(x); }},
    {"tgamma", "rr", {4, 16, 16}, precisely<mpfr_gamma>, tgamma},

    // OpenCL bounds a length by its number of elements, here three.
    {"length", "rrrr", {1.75, 4.25, 8.5}, reference::length, nullptr, "length((real3)(x, y, z))", Metric::LooseUlp},
    {"normalize", "rrrr", {4, 5, 5}, [](A a) { return a[0] / reference::length(a); }, nullptr,
     "normalize((real3)(x, y, z)).x", Metric::LooseUlp,
     [](A a, const Format&) { return std::isnormal(reference::length(a)); }},

    {"ceil", "rr", exact, [](A a) -> Exact { return ceil(a[0]); }, ceil},
    {"copysign", "rrr", exact, [](A a) -> Exact { return copysign(a[0], a[1]); }},
    {"divide", "rrr", exact, precisely<mpfr_div>, nullptr, "x / y"},
    {"fabs", "rr", exact, [](A a) -> Exact { return fabs(a[0]); }, fabs},
    {"fdim", "rrr", exact, precisely<mpfr_dim>},
    {"floor", "rr", exact, [](A a) -> Exact { return floor(a[0]); }, floor},
    {"fma", "rrrr", exact, precisely<mpfr_fma>},
    {"fmax", "rrr", exact, precisely<mpfr_max>, nullptr, {}, Metric::Ulp, notBothZero},
    {"fmin", "rrr", exact, precisely<mpfr_min>, nullptr, {}, Metric::Ulp, notBothZero},
    {"fmod", "rrr", exact, precisely<mpfr_fmod>},
    {"fract", "rr", exact, reference::fract, reference::quickFract, "fract(x, &second)", Metric::Ulp, fractBelowOne},
    {"fract_whole", "rr", exact, [](A a) -> Exact { return floor(a[0]); }, floor, "fract(x, &second), second"},
    {"frexp", "rr", exact, reference::frexpMantissa, nullptr, "frexp(x, &count)"},
    {"frexp_exponent", "ri", exact, reference::frexpExponent, nullptr, "frexp(x, &count), count"},
    {"ilogb", "ri", exact, reference::ilogb},
    {"ldexp", "rir", exact, [](A a) { return ldexpl(a[0], static_cast<int>(a[1])); }},
    {"lgamma_sign", "ri", exact, reference::gammaSign, nullptr, "lgamma_r(x, &count), count"},
    {"logb", "rr", exact, [](A a) -> Exact { return logb(a[0]); }, logb},
    {"maxmag", "rrr", exact, reference::maxmag, nullptr, {}, Metric::Ulp, notBothZero},
    {"minmag", "rrr", exact, reference::minmag, nullptr, {}, Metric::Ulp, notBothZero},
    {"modf", "rr", exact, precisely<mpfr_frac>, [](double x) { return copysign(x - trunc(x), x); },
     "modf(x, &second)", Metric::Ulp,
     [](A a, const Format&) { return !std::isinf(a[0]); }},
    {"modf_whole", "rr", exact, [](A a) -> Exact { return trunc(a[0]); }, trunc, "modf(x, &second), second"},
    {"remainder", "rrr", exact, precisely<mpfr_remainder>},
    {"remquo_quotient", "rri", exact, reference::quotientBits, nullptr, "remquo(x, y, &count), count % 128"},
    {"rint", "rr", exact, [](A a) -> Exact { return rint(a[0]); }, rint},
    {"round", "rr", exact, [](A a) -> Exact { return round(a[0]); }, round},
    {"sqrt", "rr", exact, precisely<mpfr_sqrt>, sqrt},
    {"trunc", "rr", exact, [](A a) -> Exact { return trunc(a[0]); }, trunc},

    // The other half_ and native_ forms are the functions above.
    {"half_powr", "rrr", floatOnly(8192), reference::powr},
    {"relaxed_pow", "rrr", floatOnly(8192), precisely<mpfr_pow>, nullptr, "pow(x, y)", Metric::Ulp, nullptr, relaxed},
    {"relaxed_sin", "rr", floatOnly(4096), precisely<mpfr_sin>, sin, "sin(x)", Metric::Absolute, withinHalfTurn, relaxed},
    {"relaxed_cos", "rr", floatOnly(4096), precisely<mpfr_cos>, cos, "cos(x)", Metric::Absolute, withinHalfTurn, relaxed},

    // OpenCL sets no bound for these, so the bounds are Weft's.
    {"lgamma", "rr", {1, 16, 16}, reference::lgamma, lgamma, {}, Metric::Ulp, positive},
    {"lgamma_negative", "rr", {1, 64, 64}, reference::lgamma, lgamma, "lgamma(x)", Metric::Absolute, negative},
    {"native_sin", "rr", floatOnly(4), precisely<mpfr_sin>, sin, {}, Metric::Absolute, withinHalfTurn},
    {"native_cos", "rr", floatOnly(4), precisely<mpfr_cos>, cos, {}, Metric::Absolute, withinHalfTurn},
    {"native_tan", "rr", floatOnly(8), precisely<mpfr_tan>, tan, {}, Metric::LooseUlp, belowOneRadian},
    {"native_exp", "rr", floatOnly(64), precisely<mpfr_exp>, exp, {}, Metric::LooseUlp, moderate},
    {"native_exp2", "rr", floatOnly(3), precisely<mpfr_exp2>, exp2, {}, Metric::LooseUlp, moderate},
    {"native_exp10", "rr", floatOnly(128), precisely<mpfr_exp10>, exp10, {}, Metric::LooseUlp, moderate},
    {"native_powr", "rrr", floatOnly(512), reference::powr, nullptr, {}, Metric::LooseUlp, moderatePower},
};
// clang-format on

}  // namespace

std::span<const Function> functions() { return table; }

}  // namespace weft::accuracy
