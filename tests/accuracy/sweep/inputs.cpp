#include "tests/accuracy/sweep/inputs.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numbers>
#include <random>
#include <ranges>
#include <utility>

namespace weft::accuracy {
namespace {

constexpr size_t halfCount = 1 << 16;

std::vector<double> specialValues(const Format& format, bool few) {
  if (format == intFormat) return {0, 1, -1, 2, -2, 3, -3, 4, -4, 7, 8, 149, -149, 2097, -2097, INT_MAX, INT_MIN};
  std::vector<double> values = {0, 1, INFINITY, format.fromBits(1), format.step(INFINITY, -1)};
  if (!few) {
    const double firstSparse = std::ldexp(1, format.digits);
    values.insert(values.end(),
                  {0.5, 1.5, 2, 2.5, 3, 9, format.step(0.5, -1), format.step(1, -1), format.step(1, 1),
                   std::ldexp(1, format.minExponent), firstSparse, firstSparse - 1, firstSparse / 2 - 0.5});
  }
  for (size_t i = values.size(); i-- > 0;) values.push_back(-values[i]);
  values.push_back(NAN);
  return values;
}

std::vector<Arguments> specialInputs(const Function& function, const Format& real) {
  std::vector<Arguments> inputs(1);
  for (size_t i = 0; i < function.arity(); ++i) {
    const std::vector<Arguments> shorter = std::exchange(inputs, {});
    for (double value : specialValues(function.typeAt(i, real), function.arity() == 3)) {
      for (Arguments arguments : shorter) {
        arguments[i] = value;
        inputs.push_back(arguments);
      }
    }
  }
  return inputs;
}

class Sampler {
 public:
  Sampler(const Format& real, uint64_t seed) : real_(real), random_(seed) {}

  Arguments draw(const Function& function) {
    Arguments arguments = {};
    for (size_t i = 0; i < function.arity(); ++i) {
      const double value = i > 0 && integer(0, 1) ? relatedTo(arguments, i) : any();
      const Format format = function.typeAt(i, real_);
      arguments[i] = format.round(format == intFormat ? std::fmin(std::fmax(value, INT_MIN), INT_MAX) : value);
    }
    return arguments;
  }

  void makeSomeTiny(const Function& function, Arguments& arguments) {
    for (size_t i = 0; i < function.arity(); ++i)
      if (function.typeAt(i, real_) == real_ && integer(0, 1))
        arguments[i] = real_.round(within(real_.minExponent + integer(-real_.digits, real_.digits)));
  }

 private:
  int integer(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  /// In [-2^exponent, 2^exponent), with all its digits random.
  double within(int exponent) {
    return std::ldexp(static_cast<double>(static_cast<int64_t>(random_())), exponent - 63);
  }
  double near(long double value) { return real_.step(value, integer(-3, 3)); }

  double any() {
    switch (integer(0, 9)) {
      case 0:
      case 1:
        return real_.fromBits(random_());
      case 2:
        return near(std::rint(within(integer(1, 44))) * (std::numbers::pi_v<long double> / 2));
      case 3:
        return near(std::rint(within(integer(1, 9))) / 2);
      case 4:
        return (integer(0, 1) ? 1 : -1) + within(integer(-real_.digits, -1));
      case 5:  // Where exponentials overflow and underflow.
        return within(0) * (real_.maxExponent + real_.digits);
      case 6:
        return within(integer(-30, 44));
      default:
        return within(integer(-1, 5));
    }
  }

  double relatedTo(const Arguments& earlier, size_t position) {
    if (position == 2 && integer(0, 1)) return near(-earlier[0] * earlier[1]);
    // An exponent that keeps a power in range, or a number of similar size.
    if (integer(0, 1)) return within(0) * (real_.maxExponent + real_.digits) / std::log2(std::abs(earlier[0]));
    return earlier[0] * within(integer(0, 1) ? 1 : integer(-real_.digits - 2, 2));
  }

  const Format& real_;
  std::mt19937_64 random_;
};

std::vector<Arguments> withinDomain(const Function& function, const Format& real, std::vector<Arguments> inputs) {
  if (function.domain) std::erase_if(inputs, [&](Arguments arguments) { return !function.domain(arguments, real); });
  return inputs;
}

}  // namespace

std::vector<Arguments> sampleInputs(const Function& function, const Format& real, size_t count, uint64_t seed) {
  std::vector<Arguments> inputs = specialInputs(function, real);
  if (real == halfFormat && function.arity() == 1 && count >= halfCount) {
    for (size_t bits = 0; bits < halfCount; ++bits) inputs.push_back({real.fromBits(bits)});
  } else {
    Sampler sampler(real, seed);
    std::generate_n(std::back_inserter(inputs), count, [&] { return sampler.draw(function); });
  }
  return withinDomain(function, real, std::move(inputs));
}

std::vector<Arguments> tinyInputs(const Function& function, const Format& real, size_t count, uint64_t seed) {
  std::vector<Arguments> inputs = sampleInputs(function, real, count, seed);
  Sampler sampler(real, seed);
  for (Arguments& arguments : inputs | std::views::drop(specialInputs(function, real).size()))
    sampler.makeSomeTiny(function, arguments);
  return withinDomain(function, real, std::move(inputs));
}

}  // namespace weft::accuracy
