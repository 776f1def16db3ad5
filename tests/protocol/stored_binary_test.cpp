#include <fstream>
#include <iterator>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using StoredBinary = DeviceTest;

TEST_F(StoredBinary, OfVersion1StillRuns) {
  std::ifstream file(WEFT_TEST_SOURCE_DIR "/samples/version1.bin", std::ios::binary);
  const std::vector<unsigned char> binary(std::istreambuf_iterator<char>(file), {});
  const unsigned char* bytes = binary.data();
  const size_t size = binary.size();
  const Program program(create(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr));
  ASSERT_CL_SUCCESS(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));

  struct Shift {
    cl_char sign;
    cl_int2 offsets;
  };
  const auto data = makeBuffer<int>({1, 2, 3, 4});
  run(makeKernel(program, "mirror"), {{4}, {4}}, data, Local{4 * sizeof(int)}, Shift{-1, {{0, 7}}});
  EXPECT_EQ(read(data), (std::vector{-3994, -294, -14, -1}));
}

}  // namespace
}  // namespace weft::test
