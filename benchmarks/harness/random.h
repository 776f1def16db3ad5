// Seeded inputs. Unlike the <random> distributions, they are the same with every C++ library.
#pragma once

#include <cstdint>
#include <vector>

namespace bench {

class Random {
 public:
  explicit Random(uint64_t seed = 1) : state_(seed) {}

  /// Uniform in [low, high).
  double real(double low, double high) { return low + (high - low) * 0x1p-53 * (next() >> 11); }
  /// Uniform in [low, high], a range of at most 2^32 values.
  int64_t integer(int64_t low, int64_t high) {
    return low + static_cast<int64_t>((next() >> 32) * static_cast<uint64_t>(high - low + 1) >> 32);
  }

  template <typename T = float>
  std::vector<T> reals(size_t count, double low, double high) {
    std::vector<T> values(count);
    for (T& value : values) value = static_cast<T>(real(low, high));
    return values;
  }
  template <typename T = int>
  std::vector<T> integers(size_t count, int64_t low, int64_t high) {
    std::vector<T> values(count);
    for (T& value : values) value = static_cast<T>(integer(low, high));
    return values;
  }
  /// Uniform over all values of the integer type T.
  template <typename T>
  std::vector<T> randomBits(size_t count) {
    std::vector<T> values(count);
    for (T& value : values) value = static_cast<T>(next());
    return values;
  }

 private:
  /// The SplitMix64 generator.
  uint64_t next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  uint64_t state_;
};

}  // namespace bench
