#include <algorithm>
#include <cmath>

#include "tests/builtins/elementwise.h"

namespace weft::test {
namespace {

struct Mode {
  std::string suffix;
  Number (*round)(Number);
};

const std::vector<Mode>& modes() {
  static const std::vector<Mode> all{{"_rte", rintl}, {"_rtz", truncl}, {"_rtp", ceill}, {"_rtn", floorl}};
  return all;
}

Number roundedTo(const Scalar& type, Number value, const Mode& mode) {
  if (value == 0 || !std::isfinite(value)) return value;
  const int lowestExponent = 1 - std::ilogb(type.highest());
  const int lastPlace = std::max(std::ilogb(value), lowestExponent) - (type.digits - 1);
  const Number rounded = std::ldexp(mode.round(std::ldexp(value, -lastPlace)), lastPlace);
  if (std::fabs(rounded) <= type.highest()) return rounded;
  const bool roundsAway = std::fabs(mode.round(std::copysign(0.75L, value))) == 1;
  return std::copysign(roundsAway ? INFINITY : type.highest(), value);
}

std::vector<Case> casesFrom(const Scalar& source) {
  std::vector<Case> cases;
  for (const Scalar& to : floatTypes()) {
    cases.push_back({"convert_" + to.name + "#(a)", to, [to](auto x) { return roundedTo(to, x[0], modes()[0]); }});
    for (const Mode& mode : modes())
      cases.push_back(
          {"convert_" + to.name + "#" + mode.suffix + "(a)", to, [=](auto x) { return roundedTo(to, x[0], mode); }});
  }
  for (const Scalar& to : integerTypes()) {
    const std::string name = "convert_" + to.name + "#";
    for (const Mode& mode : modes())
      cases.push_back({name + "_sat" + mode.suffix + "(a)", to,
                       [=](auto x) { return std::isnan(x[0]) ? 0 : to.saturated(mode.round(x[0])); }});
    if (source.isFloat())
      cases.push_back({name + "(fmin(fabs(a), (" + source.name + ")100))", to,
                       [](auto x) { return truncl(fminl(fabsl(x[0]), 100)); }});
    else
      cases.push_back({name + "(a)", to, [to](auto x) { return to.wrapped(x[0]); }});
  }
  return cases;
}

using Conversion = ElementwiseTest;

TEST_F(Conversion, Scalars) {
  for (const Scalar& source : allTypes()) expectCases(source, 1, casesFrom(source));
}

TEST_F(Conversion, Vectors) {
  for (const Scalar& source : allTypes()) expectCases(source, 2, casesFrom(source));
}

TEST_F(Conversion, DoubleToHalfRoundsOnce) {
  const auto out = makeBuffer<uint16_t>(1);
  run(buildKernel("kernel void k(double x, global half* out) { vstore_half(x, 0, out); }"), {{1}},
      1 + 0x1p-11 + 0x1p-40, out);
  EXPECT_EQ(read(out)[0], 0x3c01);
}

}  // namespace
}  // namespace weft::test
