// A seeded sample of weft-accuracy: every function keeps its bound, at every vector width.

#include <algorithm>
#include <cmath>

#include "tests/accuracy/sweep/inputs.h"
#include "tests/accuracy/sweep/sweep.h"
#include "tests/support/fixture.h"

namespace weft::accuracy {
namespace {

constexpr uint64_t seed = 1;

struct Case {
  const Function* function;
  const Format* real;
  size_t width = 1;

  friend std::ostream& operator<<(std::ostream& out, const Case& each) {
    return out << each.real->name << each.width << '_' << each.function->name;
  }
};

std::vector<Case> scalarCases() {
  std::vector<Case> cases;
  for (const Function& function : functions()) {
    for (const Format* real : {&halfFormat, &floatFormat, &doubleFormat}) {
      if (function.takes(*real)) cases.push_back({&function, real});
    }
  }
  return cases;
}

/// The vector forms come from a few macros, so every fourth case is enough. They take the widths in turn.
std::vector<Case> vectorCases() {
  constexpr std::array widths = {2, 3, 4, 8, 16};
  std::vector<Case> cases;
  for (size_t i = 0; Case each : scalarCases()) {
    each.width = widths[cases.size() % widths.size()];
    if (i++ % 4 == 0 && each.function->expression.find("real3") == std::string_view::npos) cases.push_back(each);
  }
  return cases;
}

/// OpenCL lets a function take any denormal argument for a zero of either sign, and give a zero for a denormal result.
bool isRightWhenFlushed(const Function& function, const Format& real, Arguments arguments, double result,
                        size_t position = 0) {
  const double leastNormal = std::ldexp(1.0, real.minExponent);
  if (position < function.arity()) {
    const double given = arguments[position];
    const bool isDenormal = given != 0 && std::abs(given) < leastNormal;
    return std::ranges::any_of(std::array{given, 0.0, -0.0}, [&](double taken) {
      arguments[position] = isDenormal ? taken : given;
      return isRightWhenFlushed(function, real, arguments, result, position + 1);
    });
  }
  const long double exact = function.reference(arguments);
  WorstCase one(function, real);
  one.add(arguments, result, exact);
  // A function without rules for special values may also lose a tiny result on the way to it.
  const double flushedBelow = leastNormal * (function.metric == Metric::Ulp ? 1 : 4);
  const bool mayBeZero = std::abs(exact) - function.bounds.of(real) * real.fromBits(1) < flushedBelow ||
                         (function.domain && !function.domain(arguments, real));
  return one.withinBound() || (result == 0 && mayBeZero);
}

class Scalar : public test::DeviceTest, public testing::WithParamInterface<Case> {};
class Vector : public Scalar {};

TEST_P(Scalar, KeepsItsBound) {
  const auto& [function, real, width] = GetParam();
  const WorstCase worst = measure(*this, *function, *real, sampleInputs(*function, *real, 1500, seed));
  EXPECT_TRUE(worst.withinBound()) << worst.describe();
}

TEST_P(Scalar, KeepsItsBoundWhenDenormalsAreFlushed) {
  Function function = *GetParam().function;
  const Format& real = *GetParam().real;
  const std::string options = std::string(function.buildOptions) + " -cl-denorms-are-zero";
  function.buildOptions = options;
  const std::vector<Arguments> inputs = tinyInputs(function, real, 500, seed);
  if (real == halfFormat) {  // The option leaves half alone.
    const WorstCase worst = measure(*this, function, real, inputs);
    EXPECT_TRUE(worst.withinBound()) << worst.describe();
    return;
  }
  const std::vector<double> results = evaluate(*this, function, real, inputs);
  for (size_t i = 0; i < inputs.size(); ++i)
    ASSERT_TRUE(isRightWhenFlushed(function, real, inputs[i], results[i]))
        << results[i] << " for " << testing::PrintToString(inputs[i]);
}

TEST_P(Vector, GivesTheScalarResults) {
  const auto& [function, real, width] = GetParam();
  const std::vector<Arguments> inputs = sampleInputs(*function, *real, 1500, seed);
  const std::vector<double> scalars = evaluate(*this, *function, *real, inputs);
  const std::vector<double> vectors = evaluate(*this, *function, *real, inputs, width);
  for (size_t i = 0; i < inputs.size(); ++i) ASSERT_PRED2(identical, vectors[i], scalars[i]) << "x is " << inputs[i][0];
}

INSTANTIATE_TEST_SUITE_P(Math, Scalar, testing::ValuesIn(scalarCases()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Math, Vector, testing::ValuesIn(vectorCases()), testing::PrintToStringParamName());

}  // namespace
}  // namespace weft::accuracy
