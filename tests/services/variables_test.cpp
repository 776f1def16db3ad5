#include "tests/support/fixture.h"

namespace weft::test {
namespace {

using ProgramVariables = DeviceTest;

TEST_F(ProgramVariables, AreSharedByAProgramsKernelsAndNoOthers) {
  const std::string source = R"(
      global int total = 100;
      global int untouched[1000];
      kernel void add() { atomic_inc(&total); }
      kernel void report(global int* out) {
        static global int reports;
        out[0] = total + untouched[999];
        out[1] = ++reports;
      })";
  const Program first = build(source, "-cl-std=CL3.0"), second = build(source, "-cl-std=CL3.0");
  EXPECT_EQ(infoString(clGetProgramInfo, first, CL_PROGRAM_KERNEL_NAMES), "add;report");
  EXPECT_GE(info<size_t>(clGetProgramBuildInfo, first, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), 4008U);

  const auto out = makeBuffer<int>(2);
  run(makeKernel(first, "report"), {{1}}, out);
  run(makeKernel(first, "add"), {{500}});
  run(makeKernel(first, "report"), {{1}}, out);
  EXPECT_EQ(read(out), (std::vector{600, 2}));
  run(makeKernel(second, "report"), {{1}}, out);
  EXPECT_EQ(read(out), (std::vector{100, 1}));
}

TEST_F(ProgramVariables, FailTheBuildIfTheyDoNotFit) {
  const Program program = makeProgram("global char huge[1L << 46]; kernel void k(long at) { ++huge[at]; }");
  EXPECT_CL_ERROR(clBuildProgram(program, 0, nullptr, "-cl-std=CL3.0", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_CONTAINS(buildLog(program), "variables");
  EXPECT_CL_ERROR(errorOf(clCreateKernel, program, "k"), CL_INVALID_PROGRAM_EXECUTABLE);
}

TEST_F(ProgramVariables, MayPointToEachOtherAndToConstants) {
  const Kernel kernel = buildKernel(R"(
      constant int table[] = {5, 6, 7};
      global long4 wide = (long4)(1, 2, 3, 4);
      global struct { char pad; constant int* entry; global long4* pointer; } links[2] = {{0}, {9, &table[2], &wide}};
      global long4* constant fixed = &wide;
      kernel void k(global int* out, int one) {
        fixed->w = 40;
        out[0] = *links[one].entry;
        out[1] = links[one].entry == table + 2;
        out[2] = links[one].pointer->w + links[one].pad;
        out[3] = (size_t)links[one].pointer % sizeof(long4);
      })",
                                    "-cl-std=CL3.0");
  const auto out = makeBuffer<int>(4);
  run(kernel, {{1}}, out, 1);
  EXPECT_EQ(read(out), (std::vector{7, 1, 49, 0}));
}

}  // namespace
}  // namespace weft::test
