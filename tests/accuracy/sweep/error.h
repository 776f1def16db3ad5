// How far a result is from the exact one.
#pragma once

#include <string>

#include "tests/accuracy/sweep/functions.h"

namespace weft::accuracy {

/// Equal with the same sign, or both NaN.
bool identical(double a, double b);

/// In ulp of `format`, and infinite if only one of the two is NaN. As OpenCL allows, a result that overflows counts as
/// the number after the largest. An ulp is at least that of `leastScale`.
double ulpError(const Format& format, double result, long double exact, double leastScale = 0);

/// Keeps the worst of one function's results.
class WorstCase {
 public:
  WorstCase(const Function& function, const Format& real) : function_(function), real_(real) {}

  /// A result that breaks a rule for special values, or should be correctly rounded and is not, has an infinite error.
  void add(const Arguments& arguments, double result, long double exact);
  /// The same for a function of one float, and faster.
  void addFloat(float x, double result, double exact);

  bool withinBound() const { return count_ > 0 && error_ <= function_.bounds.of(real_); }
  std::string describe() const;

 private:
  double errorOf(const Arguments& arguments, double result, long double exact) const;

  const Function& function_;
  const Format& real_;
  uint64_t count_ = 0;
  double error_ = 0;
  Arguments arguments_ = {};
  double result_ = 0;
  long double exact_ = 0;
};

}  // namespace weft::accuracy
