// The measurement itself: it must notice a wrong result.
#include "tests/accuracy/sweep/error.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace weft::accuracy {
namespace {

bool accepts(std::string_view name, Arguments arguments, double result) {
  const Function& function = *std::ranges::find(functions(), name, &Function::name);
  WorstCase worst(function, floatFormat);
  worst.add(arguments, result, function.reference(arguments));
  return worst.withinBound();
}

TEST(UlpError, CountsGapsOfTheExactResult) {
  EXPECT_EQ(ulpError(floatFormat, 1.5 + 3 * FLT_EPSILON, 1.5), 3);
  EXPECT_EQ(ulpError(floatFormat, 1 + FLT_EPSILON, 1), 2);
  EXPECT_EQ(ulpError(doubleFormat, 1, 1 - 0x1p-55L), 0.25);
  EXPECT_EQ(ulpError(halfFormat, 0, 0x1p-23), 2);
  EXPECT_EQ(ulpError(floatFormat, INFINITY, FLT_MAX), 1);
  EXPECT_EQ(ulpError(floatFormat, FLT_EPSILON, 0, 1), 1);
  EXPECT_EQ(ulpError(floatFormat, NAN, 1), INFINITY);
}

TEST(WorstCase, RejectsWrongResults) {
  EXPECT_TRUE(accepts("log2", {8}, floatFormat.step(3, 3)));
  EXPECT_FALSE(accepts("log2", {8}, floatFormat.step(3, 4)));
  EXPECT_FALSE(accepts("sin", {-0.0}, 0));
  EXPECT_FALSE(accepts("cos", {0}, floatFormat.step(1, -1)));
  EXPECT_FALSE(accepts("atanh", {1}, FLT_MAX));
  EXPECT_TRUE(accepts("fma", {1, 1, FLT_EPSILON / 2}, 1));
  EXPECT_FALSE(accepts("fma", {1, 1, FLT_EPSILON / 2}, 1 + FLT_EPSILON));
}

}  // namespace
}  // namespace weft::accuracy
