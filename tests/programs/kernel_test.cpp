#include <array>

#include "tests/support/fixture.h"
#include "weft/cl_extensions.h"

namespace weft::test {
namespace {

using Kernels = DeviceTest;
using Sizes = std::array<size_t, 3>;

constexpr const char* everyKind = R"(
    typedef struct { char tag; long wide; } Pair;
    kernel void k(global long* out, constant int* restrict table, local int* shared, Pair pair, short3 vector) {
      shared[0] = table ? table[1] : -1;
      barrier(CLK_LOCAL_MEM_FENCE);
      *out = shared[0] + pair.tag + pair.wide + vector.z;
    })";
struct Pair {
  cl_char tag;
  cl_long wide;
};

TEST_F(Kernels, ReceiveEveryKindOfArgument) {
  const Kernel kernel = buildKernel(everyKind);
  const auto out = makeBuffer<cl_long>(1);
  run(kernel, {{1}}, out, makeBuffer<int>({0, 1}), Local{4}, Pair{20, 300}, cl_short3{{0, 0, 4000}});
  EXPECT_EQ(read(out)[0], 4321);
  run(kernel, {{1}}, out, cl_mem{nullptr});
  EXPECT_EQ(read(out)[0], 4319);
}

TEST_F(Kernels, RefuseWrongArguments) {
  const Kernel kernel = buildKernel(everyKind);
  const auto buffer = makeBuffer<int>(1);
  const cl_ulong garbage = 0x1234;
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 5, sizeof(cl_mem), buffer.address()), CL_INVALID_ARG_INDEX);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 0, 4, buffer.address()), CL_INVALID_ARG_SIZE);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 0, sizeof garbage, &garbage), CL_INVALID_MEM_OBJECT);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 0, sizeof(cl_mem), queue.address()), CL_INVALID_MEM_OBJECT);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 0, sizeof(cl_mem), Session().makeBuffer<int>(1).address()),
                  CL_INVALID_CONTEXT);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 2, sizeof garbage, &garbage), CL_INVALID_ARG_VALUE);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 3, sizeof garbage, &garbage), CL_INVALID_ARG_SIZE);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 3, sizeof(Pair), nullptr), CL_INVALID_ARG_VALUE);
  EXPECT_CL_ERROR(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_KERNEL_ARGS);

  setArguments(kernel, buffer, buffer, Local{SIZE_MAX}, Pair{}, cl_short3{});
  EXPECT_CL_ERROR(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_OUT_OF_RESOURCES);
  setArguments(kernel, makeBuffer<cl_long>(1), buffer, Local{4});
  EXPECT_CL_ERROR(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_KERNEL_ARGS) << "a released buffer";
}

TEST_F(Kernels, TakeAnImmutableBufferOnlyToReadIt) {
  const Kernel kernel = buildKernel("kernel void k(global int* out, global const int* in) { *out = *in; }");
  const auto immutable = makeBuffer(std::vector{8}, CL_MEM_IMMUTABLE_EXT), out = makeBuffer<int>(1);
  EXPECT_CL_ERROR(clSetKernelArg(kernel, 0, sizeof(cl_mem), immutable.address()), CL_INVALID_ARG_VALUE);
  run(kernel, {{1}}, out, immutable);
  EXPECT_EQ(read(out)[0], 8);
}

TEST_F(Kernels, ALaunchKeepsTheArgumentsThatItWasGiven) {
  const Kernel kernel = buildKernel("kernel void k(global int* out, global int* in, int at) { out[at] = *in; }");
  const auto out = makeBuffer<int>(3);
  const Event gate(create(clCreateUserEvent, context));
  for (int at = 0; at < 3; ++at) {
    const auto in = makeBuffer<int>({10 + at});
    setArguments(kernel, out, in, at);
    ASSERT_CL_SUCCESS(clEnqueueTask(queue, kernel, 1, gate.address(), nullptr));
  }
  ASSERT_CL_SUCCESS(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(out), (std::vector{10, 11, 12}));
}

TEST_F(Kernels, ACloneHasArgumentsOfItsOwn) {
  const Kernel kernel = buildKernel("kernel void k(global int* out, int at) { out[at] += 1; }");
  const auto out = makeBuffer<int>(2);
  setArguments(kernel, out, 0);
  const Kernel clone(create(clCloneKernel, kernel));
  setArgument(kernel, 1, 1);
  run(clone, {{1}});
  EXPECT_EQ(read(out), (std::vector{1, 0}));
}

TEST_F(Kernels, DescribeTheirArguments) {
  EXPECT_CL_ERROR(clGetKernelArgInfo(buildKernel(everyKind), 0, CL_KERNEL_ARG_ADDRESS_QUALIFIER, 0, nullptr, nullptr),
                  CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  const Kernel kernel = buildKernel(everyKind, "-cl-kernel-arg-info");
  EXPECT_EQ(info<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 5U);
  EXPECT_EQ(infoString(clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_NAME), "table");
  EXPECT_EQ(infoString(clGetKernelArgInfo, kernel, 3, CL_KERNEL_ARG_TYPE_NAME), "Pair");
  EXPECT_EQ(info<cl_uint>(clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_ADDRESS_QUALIFIER), CL_KERNEL_ARG_ADDRESS_LOCAL);
  EXPECT_EQ(info<cl_bitfield>(clGetKernelArgInfo, kernel, 1, CL_KERNEL_ARG_TYPE_QUALIFIER),
            CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  setArgument(kernel, 2, Local{100});
  EXPECT_EQ(info<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE), 100U);
}

TEST_F(Kernels, DescribeTheirGroups) {
  const Kernel kernel = buildKernel("kernel __attribute__((reqd_work_group_size(8, 5, 1))) void k() {}");
  EXPECT_EQ(infoString(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES), "reqd_work_group_size(8,5,1)");
  EXPECT_EQ(info<Sizes>(clGetKernelWorkGroupInfo, kernel, nullptr, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
            (Sizes{8, 5, 1}));

  const Kernel free = buildKernel("kernel void k() {}");
  const Sizes local{8, 5, 1};
  const auto ask = [&](cl_uint name) {
    return info<size_t>(clGetKernelSubGroupInfo, free, device, name, sizeof local, local.data());
  };
  const size_t size = ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE);
  EXPECT_EQ(ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE), (40 + size - 1) / size);
  for (const auto& [count, expected] : {std::pair(size_t{3}, Sizes{3 * size, 1, 1}), std::pair(SIZE_MAX, Sizes{})})
    EXPECT_EQ(info<Sizes>(clGetKernelSubGroupInfo, free, device, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof count,
                          &count),
              expected);
}

}  // namespace
}  // namespace weft::test
