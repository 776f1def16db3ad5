#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

using References = RuntimeTest;

template <class H>
void expectCounted(H handle, cl_int (*retain)(H), cl_int (*release)(H), auto query, cl_uint name) {
  EXPECT_CL_SUCCESS(retain(handle));
  EXPECT_EQ(info<cl_uint>(query, handle, name), 2U);
  EXPECT_CL_SUCCESS(release(handle));
  EXPECT_EQ(info<cl_uint>(query, handle, name), 1U);
}

TEST_F(References, OfTheApplicationAloneAreCounted) {
  const auto buffer = makeBuffer<int>(1);
  const Sampler sampler(create(clCreateSamplerWithProperties, context, nullptr));
  const Program program = build("kernel void k() {}");
  const Kernel kernel = makeKernel(program, "k");
  const Event event = enqueue(kernel, {{1}});
  expectCounted(context.get(), clRetainContext, clReleaseContext, clGetContextInfo, CL_CONTEXT_REFERENCE_COUNT);
  expectCounted(queue.get(), clRetainCommandQueue, clReleaseCommandQueue, clGetCommandQueueInfo,
                CL_QUEUE_REFERENCE_COUNT);
  expectCounted(buffer.get(), clRetainMemObject, clReleaseMemObject, clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT);
  expectCounted(sampler.get(), clRetainSampler, clReleaseSampler, clGetSamplerInfo, CL_SAMPLER_REFERENCE_COUNT);
  expectCounted(program.get(), clRetainProgram, clReleaseProgram, clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT);
  expectCounted(kernel.get(), clRetainKernel, clReleaseKernel, clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT);
  expectCounted(event.get(), clRetainEvent, clReleaseEvent, clGetEventInfo, CL_EVENT_REFERENCE_COUNT);
}

TEST_F(References, AreCountedForASubDeviceButNotForTheRoot) {
  EXPECT_CL_SUCCESS(clRetainDevice(device));
  EXPECT_EQ(info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_REFERENCE_COUNT), 1U);
  if (info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS) < 2) GTEST_SKIP() << "one compute unit";
  const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0};
  Device part;
  check(clCreateSubDevices(device, counts, 1, part.out(), nullptr));
  expectCounted(part.get(), clRetainDevice, clReleaseDevice, clGetDeviceInfo, CL_DEVICE_REFERENCE_COUNT);
}

TEST_F(References, AReleaseTooManyIsAnErrorWhileTheDriverHoldsTheObject) {
  cl_program program = build("kernel void k() {}").release();
  const Kernel kernel = makeKernel(program, "k");
  EXPECT_CL_SUCCESS(clReleaseProgram(program));
  EXPECT_CL_ERROR(clReleaseProgram(program), CL_INVALID_PROGRAM);
}

}  // namespace
}  // namespace weft::test
