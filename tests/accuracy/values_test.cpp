// Results that programs rely on beyond the bounds, and the functions that have no reference to be swept against.
#include "tests/support/fixture.h"

namespace weft::accuracy {
namespace {

class Values : public test::DeviceTest, public testing::WithParamInterface<std::string> {
 protected:
  /// Expects each condition to hold for every int i below `count`. `one` is a 1 that the compiler does not know.
  void expectAll(const std::vector<std::string>& conditions, size_t count = 1) {
    std::string source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
    for (const char* lanes : {"", "2", "3", "4"}) source += "typedef " + GetParam() + lanes + " real" + lanes + ";\n";
    source += R"(
      #define R(x) ((real)(x) * one)
      #define SAME(a, b) ((a) == (b) && signbit(a) == signbit(b))
      #define SAME_POWER(x, y) (pow(x, (real)y) == pow(x, R(y)))
      real product(real x, int n) { real p = 1; while (n--) p *= x; return p; }
      kernel void check(global int* holds, int unit) {
        int i = get_global_id(0), n = get_global_size(0), count;
        real one = unit, second, inf = R(INFINITY), undefined = R(NAN);
        real tiny = nextafter(R(0), one), huge = nextafter(inf, one);
    )";
    for (const std::string& condition : conditions) source += "holds[i] = " + condition + "; holds += n;\n";
    const auto holds = makeBuffer<int>(conditions.size() * count);
    run(buildKernel(source + "}"), {{count}}, holds, 1);
    const std::vector<int> results = read(holds);
    for (size_t i = 0; i < results.size(); ++i)
      EXPECT_TRUE(results[i]) << conditions[i / count] << ", i = " << i % count;
  }
};

TEST_P(Values, RepresentablePowersAndRootsAreExact) {
  if (GetParam() == "half") return expectAll({"pow(R(3), R(i)) == product(3, i)", "cbrt(R(i * i * i)) == i"}, 7);
  expectAll({"pow(R(10), R(i % 11)) == product(10, i % 11)", "pow(R(-3), R(i % 16)) == product(-3, i % 16)",
             "pown(R(5), i % 11) == product(5, i % 11)", "powr(R(i), R(3)) == i * i * i",
             "pow(R(2), R(i - 128)) == ldexp(one, i - 128)", "exp2(R(i - 128)) == ldexp(one, i - 128)",
             "log2(ldexp(one, i - 128)) == i - 128", "log10(product(R(10), i % 11)) == i % 11",
             "cbrt(R(i * i * i)) == i", "rootn(R(i * i), 2) == i", "hypot(R(3 * i), R(4 * i)) == 5 * i",
             "tgamma(R(i % 12 + 2)) == tgamma(R(i % 12 + 1)) * (i % 12 + 1) && tgamma(one) == 1"},
            256);
}

TEST_P(Values, TheUsualSpellingsOfPiAreCorrectlyRounded) {
  expectAll({"4 * atan(one) == (real)M_PI", "acos(-one) == (real)M_PI", "2 * asin(one) == (real)M_PI"});
}

TEST_P(Values, TanpiIsExactAtEachQuarter) {
  expectAll({"tanpi(R(i - 4) + R(0.25f)) == 1 && tanpi(R(i - 4) - R(0.25f)) == -1",
             "tanpi(R(i) + R(0.5f)) == (i % 2 ? -inf : inf)", "SAME(tanpi(R(i)), i % 2 ? -R(0) : R(0))"},
            8);
}

TEST_P(Values, AConstantExponentGivesTheSameBits) {
  std::vector<std::string> conditions;
  for (const std::string y : {"2", "3", "-1", "0.5", "-1.5", "2.25", "9"}) {
    conditions.push_back("SAME_POWER(R(i + 1) / 77, " + y + ")");
  }
  conditions.emplace_back("pow(R(i) / 77, (real)2) == (R(i) / 77) * (R(i) / 77)");
  expectAll(conditions, 256);
}

TEST_P(Values, BoundedFunctionsStayInRange) {
  expectAll({"fabs(sin(R(M_PI_2) + R(i - 512) / 0x1p18f)) <= 1", "cos(R(i) / 0x1p18f) <= 1", "erf(R(i) / 128) <= 1",
             "tanh(R(i) / 32) <= 1", "fract(-ldexp(one, -i), &second) < 1"},
            1024);
}

TEST_P(Values, StepsBetweenNeighbours) {
  expectAll({"tiny > 0 && (real)(tiny / 2) == 0", "huge < inf && nextafter(huge, inf) == inf",
             "nextafter(-R(0), -one) == -tiny", "SAME(nextafter(-tiny, one), -R(0))",
             "SAME(nextafter(R(0), -R(0)), -R(0))",
             "nextafter(-one, -inf) < -1 && nextafter(nextafter(-one, -inf), one) == -1",
             "isnan(nextafter(one, undefined))", "SAME(modf(-inf, &second), -R(0)) && second == -inf"});
}

TEST_P(Values, CommonFunctions) {
  expectAll({"clamp(R(5), one, R(2)) == 2 && clamp(-inf, one, R(2)) == 1 && clamp(undefined, one, R(2)) == 1",
             "all(clamp((real3)(0, 1.5f, 5), one, R(2)) == (real3)(1, 1.5f, 2))",
             "all(max((real2)(0, 2), one) == (real2)(1, 2)) && all(min((real2)(0, 2), one) == (real2)(0, 1))",
             "all(mix((real2)(2, 4), (real2)(6, 0), R(0.25f)) == 3)", "mad(R(2), R(3), one) == 7",
             "all(step(one, (real3)(0, 1, 2)) == (real3)(0, 1, 1))",
             "all(smoothstep(one, R(5), (real4)(0, 2, 3, 9)) == (real4)(0, 0.15625f, 0.5f, 1))",
             "sign(-tiny) == -1 && sign(inf) == 1 && SAME(sign(-R(0)), -R(0)) && SAME(sign(undefined), R(0))"});
}

TEST_P(Values, GeometricFunctions) {
  expectAll({"dot((real4)(1, 2, 3, 4) * one, (real4)(5, 6, 7, 8)) == 70",
             "all(cross((real4)(1, 2, 3, inf), (real4)(4, 5, 7, 9)) == (real4)(-1, 5, -3, 0))",
             "distance((real2)(1, 1) * one, (real2)(4, 5)) == 5 && distance(one, R(4)) == 3",
             "length((real2)(3, 4) * tiny) == 5 * tiny", "length((real4)(huge / 2)) == huge",
             "all(normalize((real4)(tiny)) == (real)0.5f) && normalize(-huge) == -1",
             "all(normalize((real3)(-inf, huge, 0)) == (real3)(-1, 0, 0))",
             "SAME(normalize((real2)(-R(0), 0)).x, -R(0))", "all(isnan(normalize((real3)(inf, undefined, 1))))",
             "fast_length((float2)(3, 4) * (float)one) == 5 && all(fast_normalize((float3)(float)R(0)) == 0)"});
}

INSTANTIATE_TEST_SUITE_P(Math, Values, testing::Values("half", "float", "double"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace weft::accuracy
