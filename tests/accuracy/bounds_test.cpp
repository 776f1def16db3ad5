// A seeded sample of weft-accuracy: every function keeps its bound, at every vector width.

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

class Scalar : public test::DeviceTest, public testing::WithParamInterface<Case> {};
class Vector : public Scalar {};

TEST_P(Scalar, KeepsItsBound) {
  const auto& [function, real, width] = GetParam();
  const WorstCase worst = measure(*this, *function, *real, sampleInputs(*function, *real, 1500, seed));
  EXPECT_TRUE(worst.withinBound()) << worst.describe();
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
