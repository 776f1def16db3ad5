// Several rows of work-items run interleaved, and join their accesses where those are neighbours.
#include <numeric>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using Rows = DeviceTest;

TEST_F(Rows, TransposeInLoadsAndInStores) {
  constexpr size_t side = 64;
  std::vector<int> ascending(side * side), transposed(side * side);
  std::iota(ascending.begin(), ascending.end(), 0);
  for (size_t index = 0; index < transposed.size(); ++index)
    transposed[index] = ascending[index % side * side + index / side];
  const Program program = build(R"(
    #define ALONG (get_global_id(1) * 64 + get_global_id(0))
    #define ACROSS (get_global_id(0) * 64 + get_global_id(1))
    kernel void loads(global int* out, global const int* in) { out[ALONG] = in[ACROSS] + get_local_id(2); }
    kernel void stores(global int* out, global const int* in) { out[ACROSS] = in[ALONG] + get_local_id(2); })");
  for (const char* name : {"loads", "stores"}) {
    const auto out = makeBuffer<int>(transposed.size());
    run(makeKernel(program, name), {{side, side}, {16, 16}}, out, makeBuffer(ascending));
    EXPECT_EQ(read(out), transposed) << name;
  }
}

}  // namespace
}  // namespace weft::test
