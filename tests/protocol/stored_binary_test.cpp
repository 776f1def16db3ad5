#include <fstream>
#include <iterator>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

class StoredBinary : public DeviceTest {
 protected:
  Program load(const std::string& name) const {
    std::ifstream file(WEFT_TEST_SOURCE_DIR "/samples/" + name, std::ios::binary);
    const std::vector<unsigned char> binary(std::istreambuf_iterator<char>(file), {});
    const unsigned char* bytes = binary.data();
    const size_t size = binary.size();
    Program program(create(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr));
    check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
    return program;
  }
};

TEST_F(StoredBinary, OfVersion1StillRuns) {
  struct Shift {
    cl_char sign;
    cl_int2 offsets;
  };
  const auto data = makeBuffer<int>({1, 2, 3, 4});
  run(makeKernel(load("version1.bin"), "mirror"), {{4}, {4}}, data, Local{4 * sizeof(int)}, Shift{-1, {{0, 7}}});
  EXPECT_EQ(read(data), (std::vector{-3994, -294, -14, -1}));
}

TEST_F(StoredBinary, OfVersion1KeepsItsVariablesAndHandles) {
  const cl_image_format format{CL_R, CL_FLOAT};
  const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 1};
  float texels[] = {3, 4};
  const Memory image(create(clCreateImage, context, CL_MEM_COPY_HOST_PTR, &format, &shape, static_cast<void*>(texels)));
  const Sampler sampler(create(clCreateSampler, context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST));
  const auto out = makeBuffer<int>(5);
  run(makeKernel(load("version1_state.bin"), "report"), {{1}}, out, makeBuffer<float>({0}), image, sampler);
  EXPECT_EQ(read(out), (std::vector{16, 32, 7, 1, 4}));
}

}  // namespace
}  // namespace weft::test
