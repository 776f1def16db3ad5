// The functions that are measured, with their references and the errors that OpenCL allows them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tests/accuracy/sweep/format.h"

namespace weft::accuracy {

using Arguments = std::array<double, 3>;

/// The exact result, rounded to odd, so that rounding it again to a narrower type is correct.
using Reference = long double (*)(Arguments);

/// In ulp. `exact` stands for a correctly rounded result, and `absent` for a type that the function does not take.
struct Bounds {
  static constexpr double exact = 0, absent = -1;
  double forHalf, forFloat, forDouble;

  double of(const Format& format) const {
    return format == halfFormat ? forHalf : format == floatFormat ? forFloat : forDouble;
  }
};

enum class Metric : uint8_t {
  /// Ulp of the result. Where an argument is zero or infinite, the result must also be correctly rounded.
  Ulp,
  /// Ulp of the result, with no rules for special values.
  LooseUlp,
  /// Ulp of the result or of 1, whichever is larger, with no rules for special values.
  Absolute,
};

struct Function {
  std::string_view name;
  /// One letter for each of x, y and z that is used, then one for the result: r is the real type and i is int.
  std::string_view signature;
  Bounds bounds;
  Reference reference;
  /// A reference that is fast enough for every float, unless the other one is.
  double (*quickReference)(double) = nullptr;
  /// OpenCL C, if it is not just a call. It may store to `second` and `count`, a real and an int.
  std::string_view expression = {};
  Metric metric = Metric::Ulp;
  /// The arguments for which the bound holds, if not all.
  bool (*domain)(Arguments, const Format&) = nullptr;
  std::string_view buildOptions = {};

  size_t arity() const { return signature.size() - 1; }
  /// The type of an argument, or of the result if `position` is the arity.
  Format typeAt(size_t position, const Format& real) const { return signature[position] == 'i' ? intFormat : real; }
  bool takes(const Format& real) const { return bounds.of(real) != Bounds::absent; }
};

std::span<const Function> functions();

}  // namespace weft::accuracy
