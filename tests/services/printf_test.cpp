#include <cfenv>
#include <set>
#include <sstream>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

class Printf : public DeviceTest {
 protected:
  std::string outputOf(const std::string& body, size_t items = 1) const {
    const Kernel kernel = buildKernel("kernel void k(global int* out) {" + body + "}", "-w");
    testing::internal::CaptureStdout();
    run(kernel, {{items}}, results);
    return testing::internal::GetCapturedStdout();
  }

  Buffer<int> results = makeBuffer<int>(6);
};

TEST_F(Printf, FormatsScalars) {
  EXPECT_EQ(
      outputOf(R"(printf("%d|%5u|%-4x|%#o|%+.3d|%hhd|%hu|%ld|%c|%%", -1, 7u, 255, 8, 5, 200, -1, LONG_MIN, 'x');)"),
      "-1|    7|ff  |010|+005|-56|65535|-9223372036854775808|x|%");
  EXPECT_EQ(outputOf(R"(printf("%f|%08.2f|%e|%G|%a|%f", 1.5f, -2.25, 1e10f, 1e-7, 1.0, -INFINITY);)"),
            "1.500000|-0002.25|1.000000e+10|1E-07|0x1p+0|-inf");
  EXPECT_EQ(outputOf(R"(printf("%s|%5s|%-5.2s|", "whole", "ab", "cdef");)"), "whole|   ab|cd   |");
}

TEST_F(Printf, RoundsToNearestWhateverTheHostDoes) {
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(outputOf(R"(printf("%.1f", 0.11f);)"), "0.1");
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

TEST_F(Printf, FormatsVectors) {
  EXPECT_EQ(outputOf(R"(printf("%#v2hhx %v3hd %.1v3hlf %v2lu %d", (uchar2)(250, 1), (short3)(-1, 2, 3),
                               (float3)(1, 2, 3), (ulong2)(ULONG_MAX, 0), 9);)"),
            "0xfa,0x1 -1,2,3 1.0,2.0,3.0 18446744073709551615,0 9");
}

TEST_F(Printf, FailsAndPrintsNothingIfTheFormatDoesNotFit) {
  EXPECT_EQ(outputOf(R"(out[0] = printf("a %d %d", 1);
                        out[1] = printf("b %s", 1);
                        out[2] = printf("c %v4hld", (int2)(1));
                        out[3] = printf("d %n", out);
                        out[4] = printf("e %99999999999d", 1);
                        out[5] = printf("f", 1);)"),
            "f");
  EXPECT_EQ(read(results), (std::vector{-1, -1, -1, -1, -1, 0}));
}

TEST_F(Printf, KeepsEveryLineOfALongOutputWhole) {
  constexpr size_t items = 60000;
  std::istringstream output(outputOf(R"(int i = get_global_id(0); if (i % 3) printf("%d %40d\n", i, -i);)", items));
  std::set<int> seen;
  for (int first = 0, second = 0; output >> first >> second; seen.insert(first)) ASSERT_EQ(first, -second);
  EXPECT_EQ(seen.size(), items / 3 * 2);
}

}  // namespace
}  // namespace weft::test
