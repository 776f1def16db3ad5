#include "tests/accuracy/sweep/format.h"

#include <cstring>

namespace weft::accuracy {
namespace {

template <class T>
constexpr Format describe(std::string_view name, int digits, int maxExponent) noexcept {
  auto store = [](long double value, void* to) {
    const T rounded = static_cast<T>(value);
    std::memcpy(to, &rounded, sizeof(T));
  };
  auto load = [](const void* from) {
    T value;
    std::memcpy(&value, from, sizeof(T));
    return static_cast<double>(value);
  };
  return {name, sizeof(T), digits, 1 - maxExponent, maxExponent, store, load};
}

}  // namespace

constinit const Format halfFormat = describe<_Float16>("half", 11, 15);
constinit const Format floatFormat = describe<float>("float", 24, 127);
constinit const Format doubleFormat = describe<double>("double", 53, 1023);
constinit const Format intFormat = describe<int32_t>("int", 32, 31);

double Format::round(long double value) const { return step(value, 0); }

double Format::fromBits(uint64_t bits) const { return load(&bits); }

double Format::step(long double value, int steps) const {
  uint64_t bits = 0;
  store(value, &bits);
  return fromBits(bits + steps);
}

std::vector<std::byte> Format::encode(std::span<const double> values) const {
  std::vector<std::byte> data(values.size() * bytes);
  for (size_t i = 0; i < values.size(); ++i) store(values[i], &data[i * bytes]);
  return data;
}

std::vector<double> Format::decode(std::span<const std::byte> data) const {
  std::vector<double> values(data.size() / bytes);
  for (size_t i = 0; i < values.size(); ++i) values[i] = load(&data[i * bytes]);
  return values;
}

}  // namespace weft::accuracy
