// Kernels that run one work-item at a time, on vectors of their own.
#include <bit>
#include <numeric>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using WholeVectors = DeviceTest;

TEST_F(WholeVectors, KeepTheirSumsInALongChain) {
  constexpr cl_uint rounds = 40, salt = 0xfffffff0;
  std::string source = "kernel void k(global uint16* p, uint salt) { uint16 x = p[0], y = ~x, t; do {";
  for (cl_uint round = 1; round <= rounds; ++round)
    source += "t = rotate(x + (y ^ (y >> 3)) + " + std::to_string(round * 0x9e3779b9) + "u" +
              (round % 3 == 0 ? " + salt" : "") + ", (uint16)7) + y + 5; x = y; y = t;";
  source += "} while (++p[1].s0 < 2); p[0] = y; }";

  std::vector<cl_uint> values(32);
  std::iota(values.begin(), values.begin() + 16, 0x7ffffff8U);
  const auto buffer = makeBuffer(values);
  run(buildKernel(source), {{1}, {1}}, buffer, salt);

  for (cl_uint& value : std::span(values).first(16)) {
    cl_uint x = value, y = ~x;
    for (cl_uint step = 0; step < 2 * rounds; ++step) {
      const cl_uint round = step % rounds + 1;
      const cl_uint sum = x + (y ^ (y >> 3)) + round * 0x9e3779b9 + (round % 3 == 0 ? salt : 0);
      x = std::exchange(y, std::rotl(sum, 7) + y + 5);
    }
    value = y;
  }
  values[16] = 2;
  EXPECT_EQ(read(buffer), values);
}

TEST_F(WholeVectors, AreTestedInJustTheNamedElements) {
  const Kernel kernel = buildKernel(R"(
      kernel void k(global const float8* in, global int* out, float limit) {
        const float8 a = in[get_global_id(0)] * 2, b = in[8] * 2;
        int found = 0;
        if (a.s0 > b.s0 || a.s1 > b.s1 || a.s2 > b.s2 || a.s4 > b.s4 || a.s7 > b.s7 || a.s5 > b.s6) found += 1;
        if (a.s1 < limit && a.s2 < limit && a.s3 < limit && a.s6 < limit) found += 2;
        out[get_global_id(0)] = found;
      })");
  std::vector<float> in(9 * 8);
  for (size_t row = 0; row < 8; ++row) in[row * 8 + row] = 1;
  in[8 * 8 + 5] = 3;
  const auto out = makeBuffer<int>(8);
  run(kernel, {{8}, {1}}, makeBuffer(in), out, 1.0f);
  EXPECT_EQ(read(out), (std::vector{3, 1, 1, 0, 3, 3, 0, 3}));
}

}  // namespace
}  // namespace weft::test
