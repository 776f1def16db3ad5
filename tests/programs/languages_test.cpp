// Programs in C++ for OpenCL and in SPIR.
#include <fstream>
#include <iterator>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using Languages = DeviceTest;

TEST_F(Languages, CxxRunsConstructorsTemplatesAndLambdas) {
  EXPECT_EQ(info<cl_version>(clGetDeviceInfo, device, CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT),
            CL_MAKE_VERSION(1, 0, 0));
  for (const char* options : {"-cl-std=CLC++", "-cl-std=CLC++2021"}) {
    const auto data = makeBuffer<int>({1, 2});
    run(buildKernel(R"(
        template <class T> struct Scale {
          Scale(T half_) : factor(2 * half_) {}
          T factor;
        };
        global Scale<int> scale(5);
        kernel void k(global int* a) { [&](int& x) { x *= scale.factor; }(a[get_global_id(0)]); })",
                    options),
        {{2}}, data);
    EXPECT_EQ(read(data), (std::vector{10, 20})) << options;
  }
}

TEST_F(Languages, SpirIsLoadedAsABinary) {
  EXPECT_EQ(infoString(clGetDeviceInfo, device, CL_DEVICE_SPIR_VERSIONS), "1.2");
  std::ifstream file(WEFT_SPIR_SAMPLE, std::ios::binary);
  const std::vector<unsigned char> module(std::istreambuf_iterator<char>(file), {});
  const unsigned char* bytes = module.data();
  const size_t size = module.size();
  const Program program(create(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr));
  EXPECT_EQ(info<cl_program_binary_type>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE),
            CL_PROGRAM_BINARY_TYPE_INTERMEDIATE);
  ASSERT_CL_SUCCESS(clBuildProgram(program, 0, nullptr, "-x spir -spir-std=1.2", nullptr, nullptr));
  const auto data = makeBuffer<int>({1, 2});
  run(makeKernel(program, "triple"), {{2}}, data);
  EXPECT_EQ(read(data), (std::vector{3, 6}));
}

}  // namespace
}  // namespace weft::test
