#include "tests/accuracy/sweep/error.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>

namespace weft::accuracy {
namespace {

double powerOfTwo(int exponent) { return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52); }

}  // namespace

bool identical(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

double ulpError(const Format& format, double result, long double exact, double leastScale) {
  const double nearest = static_cast<double>(exact);
  if (std::isnan(result) || std::isnan(nearest)) return std::isnan(result) == std::isnan(nearest) ? 0 : INFINITY;
  const long double overflow = 2.0L * powerOfTwo(format.maxExponent);
  auto bounded = [&](long double value) { return std::clamp(value, -overflow, overflow); };

  // The gap below a power of two is the smaller one. It also serves a number that only rounds up to that power.
  const double scale = std::max(std::abs(nearest), leastScale);
  int exponent = static_cast<int>(std::bit_cast<uint64_t>(scale) >> 52) - 1023;
  if (scale > leastScale && scale == powerOfTwo(exponent) && std::abs(exact) <= scale) --exponent;
  exponent = std::clamp(exponent, format.minExponent, format.maxExponent);
  const long double difference = std::abs(bounded(result) - bounded(exact)) * powerOfTwo(format.digits - 1);
  return static_cast<double>(difference / powerOfTwo(exponent));
}

double WorstCase::errorOf(const Arguments& arguments, double result, long double exact) const {
  const Format format = function_.typeAt(function_.arity(), real_);
  if (function_.metric != Metric::Ulp) return ulpError(format, result, exact, function_.metric == Metric::Absolute);

  const auto used = std::span(arguments).first(function_.arity());
  const bool special = std::ranges::any_of(used, [](double x) { return x == 0 || std::isinf(x); });
  const bool mustRound = function_.bounds.of(real_) == Bounds::exact;
  if (mustRound || special || exact == 0 || std::isinf(exact)) {
    if (!identical(result, format.round(exact))) return INFINITY;
    if (mustRound) return 0;
  }
  return ulpError(format, result, exact);
}

void WorstCase::add(const Arguments& arguments, double result, long double exact) {
  const double error = errorOf(arguments, result, exact);
  if (count_++ > 0 && error <= error_) return;
  error_ = error;
  arguments_ = arguments;
  result_ = result;
  exact_ = exact;
}

void WorstCase::addFloat(float x, double result, double exact) {
  const bool noWorse = x != 0 && !std::isinf(x) && std::abs(result - exact) < error_ * 0x1p-24 * std::abs(exact);
  if (noWorse || identical(result, exact)) {
    ++count_;
  } else {
    add({x}, result, exact);
  }
}

std::string WorstCase::describe() const {
  std::ostringstream text;
  text << real_.name << ' ' << function_.name << ": " << error_ << " ulp (" << function_.bounds.of(real_)
       << " allowed) in " << count_ << " inputs, at" << std::hexfloat;
  for (size_t i = 0; i < function_.arity(); ++i) text << ' ' << arguments_[i];
  text << ": " << result_ << " for " << static_cast<double>(exact_);
  return text.str();
}

}  // namespace weft::accuracy
