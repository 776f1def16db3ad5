// The entry points that belong to no larger subject of the tests.
#include "tests/entry_points/table.h"
#include "tests/runtime/runtime_test.h"
#include "weft/cl_extensions.h"

namespace weft::test {
namespace {

using RareCalls = RuntimeTest;

/// As a loader of cl_khr_icd 2.0 finds it.
#define LOOK_UP(name) \
  reinterpret_cast<decltype(&(name))>(EXTENSION(clIcdGetFunctionAddressForPlatformKHR)(platform, #name))

TEST_F(RareCalls, ALoaderFindsEachFunctionByItsName) {
  const cl_icd_dispatch& table = tableOf(platform);
  EXPECT_EQ(reinterpret_cast<intptr_t>(table.clGetPlatformIDs), CL_ICD2_TAG_KHR);
  EXPECT_EQ(reinterpret_cast<intptr_t>(table.clUnloadCompiler), CL_ICD2_TAG_KHR);
  EXPECT_EQ(LOOK_UP(clFinish), table.clFinish);
  EXPECT_EQ(LOOK_UP(clTerminateContextKHR), EXTENSION(clTerminateContextKHR));
  const auto find = EXTENSION(clIcdGetFunctionAddressForPlatformKHR);
  EXPECT_EQ(find(platform, "clGetKernelSuggestedLocalWorkSize"), reinterpret_cast<void* const*>(&table)[149]);
  EXPECT_EQ(find(platform, "finish"), nullptr);
  EXPECT_EQ(find(platform, nullptr), nullptr);
  EXPECT_EQ(find(nullptr, "clFinish"), nullptr);
}

TEST_F(RareCalls, TheLoadersDataReachesEveryObject) {
  const cl_icd_dispatch& table = tableOf(platform);
  const auto dataOf = [](const void* object) { return static_cast<void* const*>(object)[1]; };
  const auto setData = EXTENSION(clIcdSetPlatformDispatchDataKHR);
  void* const before = dataOf(platform);
  int data = 0;
  EXPECT_CL_ERROR(setData(nullptr, &data), CL_INVALID_PLATFORM);
  ASSERT_CL_SUCCESS(setData(platform, &data));

  // The real loader may follow the data, so these calls go past it.
  cl_context made = create(table.clCreateContextFromType, nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr);
  cl_event event = create(table.clCreateUserEvent, made);
  for (const void* object : std::vector<const void*>{platform, device, made, event}) EXPECT_EQ(dataOf(object), &data);
  EXPECT_CL_SUCCESS(table.clReleaseEvent(event));
  EXPECT_CL_SUCCESS(table.clReleaseContext(made));
  EXPECT_CL_SUCCESS(setData(platform, before));
  EXPECT_CL_SUCCESS(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
}

TEST_F(RareCalls, TheDriverListsItsPlatformAndFindsItsFunctions) {
  const cl_icd_dispatch& table = tableOf(platform);
  for (const auto list : {LOOK_UP(clGetPlatformIDs), EXTENSION(clIcdGetPlatformIDsKHR)}) {
    cl_platform_id found[2] = {};
    cl_uint count = 0;
    EXPECT_CL_SUCCESS(list(2, found, &count));
    EXPECT_EQ(std::vector(found, found + count), std::vector{platform});
    EXPECT_CL_ERROR(list(0, found, nullptr), CL_INVALID_VALUE);
  }
  const char* name = "clTerminateContextKHR";
  EXPECT_EQ(table.clGetExtensionFunctionAddress(name), clGetExtensionFunctionAddressForPlatform(platform, name));
  EXPECT_EQ(table.clGetExtensionFunctionAddress(nullptr), nullptr);
}

TEST_F(RareCalls, AFlushedQueueRunsItsCommands) {
  const Event event = enqueue(buildKernel("kernel void k() {}"), {{1}});
  EXPECT_CL_SUCCESS(clFlush(queue));
  waitUntil([&] { return statusOf(event) <= CL_COMPLETE; });
  EXPECT_EQ(statusOf(event), CL_COMPLETE);
}

TEST_F(RareCalls, TheDefaultDeviceQueueCanBeReplaced) {
  const auto makeDeviceQueue = [&](cl_queue_properties flags) {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                              CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | flags, 0};
    return Queue(create(clCreateCommandQueueWithProperties, context, device, properties));
  };
  const Queue first = makeDeviceQueue(CL_QUEUE_ON_DEVICE_DEFAULT), second = makeDeviceQueue(0);
  EXPECT_CL_ERROR(clSetDefaultDeviceCommandQueue(context, device, queue), CL_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(info<cl_command_queue>(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE_DEFAULT), first);
  EXPECT_CL_SUCCESS(clSetDefaultDeviceCommandQueue(context, device, second));
  EXPECT_EQ(info<cl_command_queue>(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE_DEFAULT), second);
  EXPECT_CL_ERROR(clFlush(second), CL_INVALID_COMMAND_QUEUE);
}

TEST_F(RareCalls, AProgramBuiltAfterAnUnloadGivesAllItsKernels) {
  EXPECT_CL_SUCCESS(LOOK_UP(clUnloadCompiler)());
  const Program program = build("kernel void first() {} kernel void second() {}");
  cl_kernel kernels[2] = {};
  EXPECT_CL_ERROR(clCreateKernelsInProgram(program, 1, kernels, nullptr), CL_INVALID_VALUE);
  ASSERT_CL_SUCCESS(clCreateKernelsInProgram(program, 2, kernels, nullptr));
  EXPECT_EQ(infoString(clGetKernelInfo, Kernel(kernels[0]), CL_KERNEL_FUNCTION_NAME), "first");
  EXPECT_EQ(infoString(clGetKernelInfo, Kernel(kernels[1]), CL_KERNEL_FUNCTION_NAME), "second");
  EXPECT_CL_ERROR(clSetProgramReleaseCallback(program, [](cl_program, void*) {}, nullptr), CL_INVALID_OPERATION);
}

TEST_F(RareCalls, OnlyIntelsEmptyTransfersRefuseNull) {
  int word = 0;
  EXPECT_CL_SUCCESS(clEnqueueSVMMemcpy(queue, CL_TRUE, nullptr, &word, 0, 0, nullptr, nullptr));
  EXPECT_CL_ERROR(EXTENSION(clEnqueueMemcpyINTEL)(queue, CL_TRUE, nullptr, &word, 0, 0, nullptr, nullptr),
                  CL_INVALID_VALUE);
  EXPECT_CL_ERROR(EXTENSION(clEnqueueMemFillINTEL)(queue, nullptr, &word, 4, 0, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(RareCalls, ASemaphoreRefusesAQueueOfAnotherContext) {
  const cl_semaphore_properties_khr properties[] = {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0};
  cl_semaphore_khr semaphore = create(EXTENSION(clCreateSemaphoreWithPropertiesKHR), context, properties);
  const Session other;
  for (const auto enqueueOn : {EXTENSION(clEnqueueSignalSemaphoresKHR), EXTENSION(clEnqueueWaitSemaphoresKHR)})
    EXPECT_CL_ERROR(enqueueOn(other.queue, 1, &semaphore, nullptr, 0, nullptr, nullptr), CL_INVALID_CONTEXT);
  EXPECT_CL_SUCCESS(EXTENSION(clReleaseSemaphoreKHR)(semaphore));
}

TEST_F(RareCalls, KernelQueriesAnswerUnderBothNames) {
  const Kernel kernel =
      buildKernel("__attribute__((reqd_work_group_size(40, 1, 1), intel_reqd_sub_group_size(8))) kernel void k() {}");
  const size_t items = 40;
  EXPECT_EQ(info<size_t>(clGetKernelSubGroupInfoKHR, kernel, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR,
                         sizeof items, &items),
            5U);

  // The slot of OpenCL 3.1, which older headers lack.
  using Suggest = clGetKernelSuggestedLocalWorkSizeKHR_fn;
  const Suggest clGetKernelSuggestedLocalWorkSize = reinterpret_cast<const Suggest*>(&tableOf(platform))[149];
  for (const Suggest suggest : {clGetKernelSuggestedLocalWorkSize, EXTENSION(clGetKernelSuggestedLocalWorkSizeKHR)}) {
    size_t local = 0;
    EXPECT_CL_SUCCESS(suggest(queue, kernel, 1, nullptr, &items, &local));
    EXPECT_EQ(local, items);
  }
}

}  // namespace
}  // namespace weft::test
