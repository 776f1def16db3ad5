// Source and options that are not standard, and that other drivers take.
#include "tests/programs/source_test.h"

namespace weft::test {
namespace {

using Dialects = SourceTest;
using Ints = std::vector<int>;

struct Form {
  const char* declarations;
  const char* body;  ///< Turns `*a` from 5 into 42.
  const char* warning;
};

constexpr Form forms[] = {
    {"", "half h = *a; *a = h * 8.5h;", "cl_khr_fp16"},
    {"half twice(half x) { return x + x; }", "*a = twice(21);", "cl_khr_fp16"},
    {"plus(int x) { return x + 37; }", "const y = *a; *a = plus(y);", "implicit int"},
    {"void set(global int* p) { return *p = 42; }", "set(a);", "should not return a value"},
    {"", "ulong bits = a; global int* p = bits; *p = 42;", "pointer to integer conversion"},
    {"", "*a = 41 + (9 > *a > 0);", "chained comparison"},
    {"struct Bits { uint low : 3, high : 5; };", "struct Bits b = {*a + 5, 5}; *a = b.low + 8 * b.high;", "bit-fields"},
    {"kernel void other(global int* a, size_t n) { *a += n; }", "other(a, 37);", "size of a pointer"},
    {"const int scale = 8; static const int rest[] = {1, 2};", "*a = *a * scale + rest[*a & 1];", "'constant'"},
    {"int pick(int i) { static const int t[] = {7, 42}; return t[i]; }", "*a = pick(*a & 1);", "'static'"},
    {"int pick(int i) { static constant int t[] = {7, 42}; return t[i]; }", "*a = pick(*a & 1);", "taken as 'const'"},
    {"", "float4 v = *a; *a = (v * 8.5).y;", "taken as a 'float'"},
    {"", "float x = *a; *a = 37 + max(x, 0.0) + (0.1 == 0.1f);", "taken as a 'float'"},
    {"float first(int x) { return second(x) + third(); }\n"
     "float second(float x) { return x * 8.25f; } static float third(void) { return 0.75f; }",
     "*a = first(*a);", "only declared later"},
    {"", "register int x = *a; *a = x + 37;", "'register'"},
    {"sampler_t nearest = CLK_FILTER_NEAREST;", "*a = 42;", "must be 'const'"},
    {"struct S { int t; };",
     "int t = 1; { int t = 2; if (*a) { local int t[2], u; struct S s = {u = 7}; t[1] = s.t; *a = t[1] * *a; }"
     "{ local int t; t = 4; *a += t; } *a += t; } *a += t;",
     "outermost block"},
    {"int sum(int n) { if (n == 0) return 27; return n + sum(n - 1); }", "*a = sum(*a);", "'sum' is recursive"},
    {"int gcd(int x, int y) { return y == 0 ? x : gcd(y, x % y); }", "*a = gcd(42 * *a, 126);", "'gcd' is recursive"},
    {"int down(int n); int up(int n) { return n > 40 ? n : down(n + 38); } int down(int n) { return up(n - 1); }",
     "*a = up(*a);", "'up' is recursive"},
};

TEST_F(Dialects, PlainMeaningsBuildWithAWarning) {
  for (const auto& [declarations, body, warning] : forms) {
    const std::string source = std::string(declarations) + "\nkernel void k(global int* a) { " + body + " }";
    SCOPED_TRACE(source);
    const Program program = build(source);
    EXPECT_EQ(resultsOf(program, {5}), Ints{42});
    EXPECT_CONTAINS(buildLog(program), warning);
    EXPECT_EQ(buildLog(build(source, "-w")), "");
  }
}

TEST_F(Dialects, MoreFormsThanTheLogHasErrorsBuild) {
  std::string source;
  for (int index = 0; index < 300; ++index)
    source += "const int c" + std::to_string(index) + " = " + std::to_string(index) + ";\n";
  EXPECT_EQ(resultsOf(build(source + "kernel void k(global int* a) { *a = c1 + c299; }")), Ints{300});
}

TEST_F(Dialects, OnlyTheRealErrorIsLeft) {
  const std::string log = refusalOf("kernel void k(global half* a) { *a = 1; *a = missing; }");
  EXPECT_CONTAINS(log, "'missing'");
  EXPECT_CONTAINS(log, "1 error generated");
  EXPECT_EQ(log.find("-cl-std"), log.npos);
}

TEST_F(Dialects, RecursionThatNeedsAStackIsRefused) {
  EXPECT_CONTAINS(refusalOf("int f(int n) { return n < 2 ? n : f(n - 1) - f(n - 2); }"
                            "kernel void k(global int* a) { *a = f(*a); }"),
                  "error: function 'f' is recursive");
}

TEST_F(Dialects, AnErrorNamesTheVersionsThatWouldDo) {
  for (const char* source : {"global int count; kernel void k() { ++count; }", "kernel void k(read_only pipe int p) {}",
                             "kernel void k(global int* a) { generic int* p = a; }",
                             "kernel void k(global int* a) { *a = work_group_reduce_add(1); other; }"})
    EXPECT_CONTAINS(refusalOf(source), "build it with -cl-std=CL2.0 or -cl-std=CL3.0");
  EXPECT_CONTAINS(refusalOf("kernel void k(global int* a) { *a = popcount(*a); }", "-cl-std=CL1.1"),
                  "build it with -cl-std=CL1.2");
  EXPECT_CONTAINS(refusalOf("kernel void k() { memory_scope_all_devices; }", "-cl-std=CL2.0"), "with -cl-std=CL3.0");
}

TEST_F(Dialects, TheLastVersionGivenCounts) {
  EXPECT_EQ(
      resultsOf(build("kernel void k(global int* a) { *a = __OPENCL_C_VERSION__; }", "-cl-std=CL3.0 -cl-std=CL1.1")),
      Ints{110});
}

TEST_F(Dialects, AnExtensionsMacroComesWithItsFunctions) {
  for (const char* options : {"-cl-std=CL1.0", "-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0", "-cl-std=CLC++"})
    EXPECT_EQ(resultsOf(build(R"(
        kernel void k(global int* a) {
          *a = dot_4x8packed_ss_int(0x0102, 0x0304) + dot((uchar4)(1), (uchar4)(2)) + (clock_read_device() != 0);
          *a += CLK_sRGBA + CLK_UNSIGNED_INT_RAW10_EXT + CLK_UNORM_INT_2_101010_EXT + CLK_UNORM_INT10X6_EXT == 0;
        #ifdef cl_ext_float_atomics
          atomic_fetch_add((volatile global atomic_float*)a + 1, 1.0f);
        #endif
        })",
                              options),
                        {0, 0})[0],
              20)
        << options;
}

TEST_F(Dialects, TextAfterANulIsIgnoredUnlessItIsPartOfTheProgram) {
  using namespace std::string_literals;
  const auto joined = [&](const std::vector<std::string>& parts) {
    std::vector<const char*> strings;
    std::vector<size_t> lengths;
    for (const std::string& part : parts) {
      strings.push_back(part.data());
      lengths.push_back(part.size());
    }
    return Program(create(clCreateProgramWithSource, context, parts.size(), strings.data(), lengths.data()));
  };
  const std::string helper = "int f() { return 6; }\0"s, kernel = "kernel void k(global int* a) { *a = f(); }\0"s;
  for (const Program& program : {joined({helper + kernel}), joined({helper + "\x80 }", kernel + "f(); }"})}) {
    ASSERT_CL_SUCCESS(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
    EXPECT_EQ(resultsOf(program), Ints{6});
  }

  const Program stale = joined({helper, kernel + "); }"}), wrong = joined({helper, kernel, "kernel void l() { g; }"});
  ASSERT_CL_SUCCESS(clBuildProgram(stale, 0, nullptr, "", nullptr, nullptr));
  EXPECT_CONTAINS(buildLog(stale), "after a NUL");
  EXPECT_CL_ERROR(clBuildProgram(wrong, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
}

TEST_F(Dialects, OtherVendorsOptionsAreIgnored) {
  for (const std::string option : {"-cl-nv-maxrregcount=32", "-cl-nv-arch sm_50", "-cl-intel-no-prera-scheduling",
                                   "-O5", "-fno-bin-llvmir", "-mllvm -unroll-threshold=9"}) {
    const Program program = build("kernel void k(global int* a) { *a = N; }", option + " -D N=4");
    EXPECT_EQ(resultsOf(program), Ints{4});
    EXPECT_CONTAINS(buildLog(program), "warning: the option '" + option + "'");
  }
}

TEST_F(Dialects, TheLinkerTakesTheCompilersOptions) {
  const std::string source = "kernel void k(global int* a) { *a = 3; }";
  const Program program = linked({source}, "-cl-std=CL2.0 -D N=1 -I . -cl-mad-enable -cl-nv-verbose");
  EXPECT_EQ(resultsOf(program), Ints{3});
  EXPECT_CONTAINS(buildLog(program), "warning: the option '-cl-mad-enable'");
  EXPECT_EQ(buildLog(linked({source}, "-cl-no-signed-zeroes")), "");
}

}  // namespace
}  // namespace weft::test
