// Checks of a driver's results against host references. A failed check throws WrongAnswer.
#pragma once

#include <cmath>
#include <limits>
#include <string_view>
#include <vector>

namespace bench {

/// One unit in the last place, relative to the value: twice the error of a correct rounding.
inline constexpr double floatUlp = std::numeric_limits<float>::epsilon();
inline constexpr double doubleUlp = std::numeric_limits<double>::epsilon();

struct Expected {
  double value;
  double tolerance;  // Absolute.
};

inline Expected exactly(double value) { return {value, 0}; }

/// The reference for a sum of products that the driver evaluates in any order, fused or not. Its
/// error is at most (number of terms) x (half an ulp) x (sum of the terms' magnitudes).
class Sum {
 public:
  void add(double term) {
    value_ += term;
    magnitude_ += std::abs(term);
    ++terms_;
  }
  /// `termUlps` is the error of each term, where that is more than the rounding of one product.
  Expected inFloat(double termUlps = 0) const { return {value_, (0.5 * terms_ + termUlps) * floatUlp * magnitude_}; }
  /// Twice the bound, since the reference is then no more precise than the driver.
  Expected inDouble() const { return {value_, terms_ * doubleUlp * magnitude_}; }

 private:
  double value_ = 0;
  double magnitude_ = 0;
  int terms_ = 0;
};

/// False for NaN, and so for poison.
inline bool matches(double actual, Expected expected) {
  return std::abs(actual - expected.value) <= expected.tolerance;
}

[[noreturn]] void throwMismatch(std::string_view what, size_t index, double actual, Expected expected);

/// Checks element `index` of the result called `what`.
inline void expect(std::string_view what, size_t index, double actual, Expected expected) {
  if (!matches(actual, expected)) throwMismatch(what, index, actual, expected);
}

/// Checks every element against `reference(index)`, which returns an Expected.
template <typename T>
void expectAll(std::string_view what, const std::vector<T>& actual, auto reference) {
  for (size_t i = 0; i < actual.size(); ++i) expect(what, i, actual[i], reference(i));
}

template <typename T, typename U>
void expectNear(std::string_view what, const std::vector<T>& actual, const std::vector<U>& expected, double tolerance) {
  expectAll(what, actual, [&](size_t i) { return Expected{double(expected.at(i)), tolerance}; });
}

template <typename T>
void expectEqual(std::string_view what, const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual != expected) expectNear(what, actual, expected, 0);
}

/// Returns `samples` seeded indices below `count`, among them the first and the last.
std::vector<size_t> sampleIndices(size_t count, size_t samples);

/// Checks that no `recordBytes`-sized part of the `bytes` at `data` is still all poison.
void expectOverwritten(std::string_view what, const void* data, size_t bytes, size_t recordBytes);

/// Checks that each record of `recordSize` elements was written. The record must be large enough
/// for poison not to be a legitimate value.
template <typename T>
void expectOverwritten(std::string_view what, const std::vector<T>& actual, size_t recordSize = 1) {
  expectOverwritten(what, actual.data(), actual.size() * sizeof(T), recordSize * sizeof(T));
}

/// For slow references: checks that every element was written, and the values of `samples` of them.
template <typename T>
void expectSampled(std::string_view what, const std::vector<T>& actual, size_t samples, auto reference,
                   size_t recordSize = 1) {
  expectOverwritten(what, actual, recordSize);
  for (size_t i : sampleIndices(actual.size(), samples)) expect(what, i, actual[i], reference(i));
}

}  // namespace bench
