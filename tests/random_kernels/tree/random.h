#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace weft::fuzz {

/// SplitMix64. Unlike the standard distributions, it gives the same choices with every standard library.
class Random {
 public:
  explicit Random(uint64_t seed, uint64_t stream = 0) : state_(seed) { state_ = next() + stream * 0xd1342543de82ef95; }

  uint64_t next() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) { return low + static_cast<int64_t>(next() % (high - low + 1)); }
  int below(int64_t count) { return static_cast<int>(between(0, count - 1)); }
  bool percent(int chance) { return below(100) < chance; }

  auto& pick(auto& choices) { return choices[below(std::ssize(choices))]; }
  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return std::data(choices)[below(std::ssize(choices))];
  }

 private:
  uint64_t state_;
};

}  // namespace weft::fuzz
