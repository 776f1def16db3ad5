#include <atomic>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

class SharedMemory : public RuntimeTest {
 protected:
  /// Doubles four ints through the pointer that `setPointer(kernel, 0)` gives the kernel.
  void runDoubling(auto setPointer) {
    const Kernel kernel = buildKernel("kernel void k(global int* a) { a[get_global_id(0)] *= 2; }");
    check(setPointer(kernel));
    run(kernel, {{4}});
  }
  static std::vector<int> four(const void* pointer) {
    return {static_cast<const int*>(pointer), static_cast<const int*>(pointer) + 4};
  }

  const std::vector<int> values{1, 2, 3, 4};
  const std::vector<int> doubled{2, 4, 6, 8};
};

TEST_F(SharedMemory, SvmIsFilledCopiedMappedAndComputedOn) {
  auto* data = static_cast<int*>(clSVMAlloc(context, 0, 64, 0));
  const int nine = 9;
  check(clEnqueueSVMMemFill(queue, data, &nine, sizeof nine, 64, 0, nullptr, nullptr));
  check(clEnqueueSVMMemcpy(queue, CL_FALSE, data + 4, values.data(), 16, 0, nullptr, nullptr));
  const void* whole = data;
  check(clEnqueueSVMMigrateMem(queue, 1, &whole, nullptr, 0, 0, nullptr, nullptr));
  runDoubling([&](cl_kernel kernel) { return clSetKernelArgSVMPointer(kernel, 0, data + 4); });
  check(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, data, 64, 0, nullptr, nullptr));
  EXPECT_EQ(four(data + 4), doubled);
  EXPECT_EQ(four(data + 8), std::vector(4, 9));
  check(clEnqueueSVMUnmap(queue, data, 0, nullptr, nullptr));

  EXPECT_CL_ERROR(clEnqueueSVMMemcpy(queue, CL_TRUE, data, data + 1, 8, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);
  EXPECT_CL_ERROR(clEnqueueSVMMemFill(queue, data + 1, &nine, sizeof nine, 64, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 68, data), CL_INVALID_BUFFER_SIZE);
  const Memory view(create(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 64, data));
  EXPECT_TRUE(info<cl_bool>(clGetMemObjectInfo, view, CL_MEM_USES_SVM_POINTER));

  void* freed = data;
  check(clEnqueueSVMFree(queue, 1, &freed, nullptr, nullptr, 0, nullptr, nullptr));
  check(clFinish(queue));
  EXPECT_EQ(info<size_t>(EXTENSION(clGetSVMPointerInfoKHR), context, nullptr, freed, CL_SVM_INFO_SIZE_KHR), 0);
}

TEST_F(SharedMemory, SvmAllocationChecksItsArguments) {
  EXPECT_EQ(clSVMAlloc(context, 0, 0, 0), nullptr);
  EXPECT_EQ(clSVMAlloc(context, 0, 8, 3), nullptr);
  EXPECT_EQ(clSVMAlloc(context, CL_MEM_SVM_ATOMICS, 8, 0), nullptr);
  void* page = clSVMAlloc(context, 0, 100'000, 4096);
  EXPECT_NE(page, nullptr);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(page) % 4096, 0);
  clSVMFree(context, page);
}

TEST_F(SharedMemory, ARunningKernelAndTheHostSeeEachOthersAtomics) {
  const Kernel kernel = buildKernel(R"(
      kernel void k(volatile global int* turn) {
        atomic_inc(turn);
        while (atomic_add(turn, 0) != 2) {}
        atomic_inc(turn);
      })");
  for (int round = 0; round < 3;
       ++round) {  // A kernel that is known to be quick must still not run inside the enqueue.
    std::atomic<int> turn = 0;
    check(clSetKernelArgSVMPointer(kernel, 0, &turn));
    const Event running = enqueue(kernel, {{1}});
    waitUntil([&] { return turn == 1 || statusOf(running) < 0; });
    ++turn;
    check(clFinish(queue));
    EXPECT_EQ(turn, 3);
  }
}

TEST_F(SharedMemory, EveryUnifiedTypeIsSuggestedAllocatedAndDescribed) {
  const auto types = infoList<cl_svm_capabilities_khr>(clGetDeviceInfo, device, CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR);
  EXPECT_EQ(types,
            infoList<cl_svm_capabilities_khr>(clGetPlatformInfo, platform, CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR));
  const std::vector<cl_svm_alloc_properties_khr> properties{CL_SVM_ALLOC_ASSOCIATED_DEVICE_HANDLE_KHR,
                                                            reinterpret_cast<uintptr_t>(device), 0};
  const auto query = EXTENSION(clGetSVMPointerInfoKHR);
  for (const cl_svm_capabilities_khr wanted :
       {CL_SVM_TYPE_MACRO_COARSE_GRAIN_BUFFER_KHR, CL_SVM_TYPE_MACRO_FINE_GRAIN_BUFFER_KHR,
        CL_SVM_TYPE_MACRO_DEVICE_KHR, CL_SVM_TYPE_MACRO_HOST_KHR, CL_SVM_TYPE_MACRO_SINGLE_DEVICE_SHARED_KHR,
        CL_SVM_TYPE_MACRO_SYSTEM_KHR}) {
    cl_uint type = 0;
    check(EXTENSION(clGetSVMSuggestedTypeIndexKHR)(context, wanted, 0, nullptr, 0, &type));
    ASSERT_EQ(types.at(type) & wanted, wanted);
    auto* data =
        static_cast<char*>(create(EXTENSION(clSVMAllocWithPropertiesKHR), context, properties.data(), type, 40));
    EXPECT_EQ(info<cl_uint>(query, context, nullptr, data + 39, CL_SVM_INFO_TYPE_INDEX_KHR), type);
    EXPECT_EQ(info<cl_uint>(query, context, nullptr, data + 40, CL_SVM_INFO_TYPE_INDEX_KHR), CL_UINT_MAX);
    EXPECT_EQ(info<void*>(query, context, device, data + 8, CL_SVM_INFO_BASE_PTR_KHR), data);
    EXPECT_EQ(infoList<cl_svm_alloc_properties_khr>(query, context, device, data, CL_SVM_INFO_PROPERTIES_KHR),
              properties);
    EXPECT_CL_ERROR(EXTENSION(clSVMFreeWithPropertiesKHR)(context, nullptr, 0, data + 1), CL_INVALID_VALUE);
    EXPECT_CL_SUCCESS(EXTENSION(clSVMFreeWithPropertiesKHR)(context, nullptr, 0, data));
  }
}

TEST_F(SharedMemory, IntelsKindsAreComputedOnAndDescribed) {
  const std::array<std::pair<cl_uint, void*>, 3> kinds{{
      {CL_MEM_TYPE_HOST_INTEL, create(EXTENSION(clHostMemAllocINTEL), context, nullptr, 48, 0)},
      {CL_MEM_TYPE_DEVICE_INTEL, create(EXTENSION(clDeviceMemAllocINTEL), context, device, nullptr, 48, 0)},
      {CL_MEM_TYPE_SHARED_INTEL, create(EXTENSION(clSharedMemAllocINTEL), context, nullptr, nullptr, 48, 0)},
  }};
  for (const auto& [type, pointer] : kinds) {
    auto* data = static_cast<int*>(pointer);
    check(EXTENSION(clEnqueueMemsetINTEL)(queue, data, 0xff, 48, 0, nullptr, nullptr));
    check(EXTENSION(clEnqueueMemFillINTEL)(queue, data + 4, &values[2], 4, 16, 0, nullptr, nullptr));
    check(EXTENSION(clEnqueueMemcpyINTEL)(queue, CL_FALSE, data, values.data(), 16, 0, nullptr, nullptr));
    check(EXTENSION(clEnqueueMigrateMemINTEL)(queue, data, 48, 0, 0, nullptr, nullptr));
    check(EXTENSION(clEnqueueMemAdviseINTEL)(queue, data, 48, 0, 0, nullptr, nullptr));
    runDoubling([&](cl_kernel kernel) {
      const cl_bool yes = CL_TRUE;
      check(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL, sizeof yes, &yes));
      return EXTENSION(clSetKernelArgMemPointerINTEL)(kernel, 0, data);
    });
    EXPECT_EQ(four(data), doubled);
    EXPECT_EQ(four(data + 6), (std::vector{3, 3, -1, -1}));
    EXPECT_EQ(info<cl_uint>(EXTENSION(clGetMemAllocInfoINTEL), context, data + 1, CL_MEM_ALLOC_TYPE_INTEL), type);
    EXPECT_CL_SUCCESS(EXTENSION(clMemFreeINTEL)(context, data));
    EXPECT_CL_ERROR(EXTENSION(clMemFreeINTEL)(context, data), CL_INVALID_VALUE);
  }
}

TEST_F(SharedMemory, ABlockingFreeWaitsForEveryQueue) {
  void* data = create(EXTENSION(clHostMemAllocINTEL), context, nullptr, 4, 0);
  const Queue other = makeQueue();
  const Event user = enqueueCall(other, [&] { *static_cast<int*>(data) = 1; });
  EXPECT_CL_SUCCESS(EXTENSION(clMemBlockingFreeINTEL)(context, data));
  EXPECT_EQ(statusOf(user), CL_COMPLETE);
}

TEST_F(SharedMemory, KernelsReachABufferByItsDeviceAddress) {
  const std::array<cl_mem_properties, 3> properties{CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
  const Buffer<int> buffer{Memory(create(clCreateBufferWithProperties, context, properties.data(), CL_MEM_COPY_HOST_PTR,
                                         16, const_cast<int*>(values.data()))),
                           4};
  const auto address = info<cl_mem_device_address_ext>(clGetMemObjectInfo, buffer, CL_MEM_DEVICE_ADDRESS_EXT);
  runDoubling([&](cl_kernel kernel) {
    check(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, sizeof address, &address));
    EXPECT_CL_ERROR(EXTENSION(clSetKernelArgDevicePointerEXT)(buildKernel("kernel void k(long a) {}"), 0, address),
                    CL_INVALID_ARG_INDEX);
    return EXTENSION(clSetKernelArgDevicePointerEXT)(kernel, 0, address);
  });
  EXPECT_EQ(read(buffer), doubled);
  EXPECT_CL_ERROR(clGetMemObjectInfo(makeBuffer<int>(1), CL_MEM_DEVICE_ADDRESS_EXT, 0, nullptr, nullptr),
                  CL_INVALID_OPERATION);
}

}  // namespace
}  // namespace weft::test
