// Compares element-wise builtins with references on the host, on edge cases and seeded random values.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/support/fixture.h"

namespace weft::test {

/// Holds every value of every OpenCL type exactly.
using Number = long double;

struct Scalar {
  std::string name;
  int bits;
  bool isSigned;
  int digits = 0;  ///< Of a floating-point significand; 0 for an integer.

  bool isFloat() const { return digits != 0; }
  Number lowest() const;
  Number highest() const;
  Number valueOf(uint64_t pattern) const;
  uint64_t patternOf(Number value) const;
  /// The integer with the low bits of `value`.
  Number wrapped(__int128 value) const { return valueOf(value); }
  Number saturated(Number value) const;
  const Scalar& withSign(bool wanted) const;
};

const std::vector<Scalar>& integerTypes();
const std::vector<Scalar>& floatTypes();
std::vector<Scalar> allTypes();

using Operands = std::array<Number, 3>;

struct Case {
  /// Of the operands a, b and c. '#' stands for the width, and is dropped for a scalar.
  std::string expression;
  Scalar result;
  std::function<Number(const Operands&)> reference;
};

class ElementwiseTest : public DeviceTest {
 protected:
  void expectCases(const Scalar& operand, int width, const std::vector<Case>& cases);
};

}  // namespace weft::test
