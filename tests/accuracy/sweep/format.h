// The types of a math function's arguments and results. On the host, a double holds a value of any of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace weft::accuracy {

struct Format {
  std::string_view name;
  size_t bytes;
  /// The bits of the significand, and the exponents of the least and the greatest normal number.
  int digits, minExponent, maxExponent;
  /// Rounds to nearest, and writes the device's representation.
  void (*store)(long double value, void* to);
  double (*load)(const void* from);

  bool operator==(const Format& other) const { return digits == other.digits; }

  double round(long double value) const;
  /// The value that the low bytes of `bits` represent.
  double fromBits(uint64_t bits) const;
  /// Rounds, and goes `steps` representable numbers further from zero.
  double step(long double value, int steps) const;

  std::vector<std::byte> encode(std::span<const double> values) const;
  std::vector<double> decode(std::span<const std::byte> data) const;
};

extern const Format halfFormat, floatFormat, doubleFormat, intFormat;

}  // namespace weft::accuracy
