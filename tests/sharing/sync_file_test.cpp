// Semaphores and Linux's sync files. Only a GPU's driver makes those, so an eventfd, which polls alike, stands in.
#include <fcntl.h>
#include <linux/sync_file.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <cstdarg>

#include "tests/sharing/semaphore_fixture.h"
#include "weft/descriptor.h"

namespace {
std::atomic<int> fenceStatus = 1;
}

/// Answers for the stand-in as the kernel does for a sync file that is signalled.
extern "C" __attribute__((visibility("default"))) int ioctl(int descriptor, unsigned long request, ...) noexcept {
  va_list list;
  va_start(list, request);
  void* argument = va_arg(list, void*);
  va_end(list);
  if (request != SYNC_IOC_FILE_INFO) return syscall(SYS_ioctl, descriptor, request, argument);
  static_cast<sync_file_info*>(argument)->status = fenceStatus;
  return 0;
}

namespace weft::test {
namespace {

constexpr cl_properties signalled = -1;

struct Fence {
  cl_properties copy() const { return dup(file.get()); }
  void signal() const { eventfd_write(file.get(), 1); }

  Descriptor file{eventfd(0, 0)};
};

class SyncFiles : public ExternalSemaphores {
 protected:
  ~SyncFiles() override { fenceStatus = 1; }

  cl_int importAgain(const Semaphore& semaphore, int descriptor, cl_properties* properties = nullptr) const {
    return clReImportSemaphoreSyncFdKHR(semaphore.get(), properties, descriptor);
  }
  cl_int exportTo(int* descriptor, const Semaphore& semaphore, size_t capacity = sizeof(int)) const {
    return EXTENSION(clGetSemaphoreHandleForTypeKHR)(semaphore.get(), device, syncFile, capacity, descriptor, nullptr);
  }
  uint64_t payloadOf(const Semaphore& semaphore) const { return ask<uint64_t>(semaphore, CL_SEMAPHORE_PAYLOAD_KHR); }

  cl_int (*clReImportSemaphoreSyncFdKHR)(cl_semaphore_khr, cl_properties*, int) =
      reinterpret_cast<decltype(clReImportSemaphoreSyncFdKHR)>(
          clGetExtensionFunctionAddressForPlatform(platform, "clReImportSemaphoreSyncFdKHR"));
};

TEST_F(SyncFiles, HoldAWaitUntilTheirFenceIsSignalledAndAreClosedThen) {
  const Fence fence;
  const cl_properties taken = fence.copy();
  Semaphore semaphore = make(*this, {syncFile, taken});
  EXPECT_FALSE(ask<cl_bool>(semaphore, CL_SEMAPHORE_EXPORTABLE_KHR));
  EXPECT_EQ(payloadOf(semaphore), 0U);
  const Event waited = wait(queue, semaphore);
  semaphore.reset();
  EXPECT_GT(statusOf(waited), CL_RUNNING);
  fence.signal();
  EXPECT_CL_SUCCESS(clWaitForEvents(1, waited.address()));
  EXPECT_EQ(fcntl(taken, F_GETFD), -1);
}

TEST_F(SyncFiles, ThatAreSignalledOrMinusOneAreOneSignal) {
  const Fence fence;
  fence.signal();
  for (const cl_properties descriptor : {signalled, fence.copy()}) {
    const Semaphore semaphore = make(*this, {syncFile, descriptor});
    EXPECT_EQ(payloadOf(semaphore), 1U);
    EXPECT_CL_SUCCESS(clWaitForEvents(1, wait(queue, semaphore).address()));
    EXPECT_EQ(payloadOf(semaphore), 0U);
  }
}

TEST_F(SyncFiles, ThatAreImportedAgainReplaceThePayloadForLaterWaitsOnly) {
  const Queue anyOrder = makeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Fence fence;
  const Semaphore semaphore = make(*this, {syncFile, signalled});
  check(importAgain(semaphore, fence.copy()));
  EXPECT_EQ(payloadOf(semaphore), 0U);
  const Event held = wait(anyOrder, semaphore);
  check(importAgain(semaphore, -1));
  EXPECT_CL_SUCCESS(clWaitForEvents(1, wait(anyOrder, semaphore).address()));
  EXPECT_GT(statusOf(held), CL_RUNNING);

  check(importAgain(semaphore, -1));
  fence.signal();
  EXPECT_CL_SUCCESS(clWaitForEvents(1, held.address()));
  EXPECT_EQ(payloadOf(semaphore), 1U);
}

TEST_F(SyncFiles, WhoseFenceHasAnErrorFailTheWait) {
  const Fence fence;
  const Event waited = wait(queue, make(*this, {syncFile, fence.copy()}));
  fenceStatus = -EIO;
  fence.signal();
  EXPECT_CL_ERROR(clWaitForEvents(1, waited.address()), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

TEST_F(SyncFiles, AreExportedOnceTheSignalHasRunAndTakeIt) {
  const Semaphore semaphore = make(*this, {exportTypes, syncFile, 0});
  EXPECT_EQ(ask<cl_uint>(semaphore, CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR), syncFile);
  const Kernel kernel = buildKernel("kernel void k(global int* a) { for (int i = 0; i < 9; ++i) *a += i; }");
  int sum = 0, descriptor = 0;
  const Memory buffer(create(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, sizeof sum, &sum));
  setArguments(kernel, buffer);
  for (const int expected : {36, 72}) {
    enqueue(kernel, {{1}});
    signal(queue, semaphore);
    EXPECT_CL_SUCCESS(exportTo(nullptr, semaphore));
    EXPECT_CL_ERROR(exportTo(&descriptor, semaphore, 1), CL_INVALID_VALUE);
    EXPECT_CL_SUCCESS(exportTo(&descriptor, semaphore));
    EXPECT_EQ(descriptor, -1);
    EXPECT_EQ(sum, expected);
    EXPECT_EQ(payloadOf(semaphore), 0U);
  }
  EXPECT_CL_ERROR(exportTo(&descriptor, semaphore), CL_INVALID_OPERATION);

  const Event gate = userEvent();
  signal(queue, semaphore, gate);
  check(clSetUserEventStatus(gate, -1));
  EXPECT_CL_ERROR(exportTo(&descriptor, semaphore), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

TEST_F(SyncFiles, RefuseWrongArgumentsAndLeaveTheDescriptor) {
  const auto errorFor = [&](const Properties& more) {
    return errorOf(EXTENSION(clCreateSemaphoreWithPropertiesKHR), context, binary(more).data());
  };
  constexpr int notOpen = 1 << 30;
  const Fence fence;
  const cl_properties good = fence.file.get();
  EXPECT_CL_ERROR(errorFor({syncFile, notOpen}), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorFor({syncFile, good, opaque, good}), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorFor({syncFile, good, exportTypes, syncFile, 0}), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(errorFor({exportTypes, syncFile, opaque, 0}), CL_INVALID_VALUE);

  const Semaphore imported = make(*this, {syncFile, signalled});
  cl_properties unknown[] = {1, 1, 0};
  EXPECT_CL_ERROR(importAgain(imported, notOpen), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(importAgain(imported, good, unknown), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(importAgain(nullptr, good), CL_INVALID_SEMAPHORE_KHR);
  EXPECT_CL_ERROR(importAgain(make(*this, {exportTypes, syncFile, 0}), good), CL_INVALID_SEMAPHORE_KHR);
  EXPECT_EQ(payloadOf(imported), 1U);
  EXPECT_NE(fcntl(good, F_GETFD), -1);
  int descriptor = 0;
  EXPECT_CL_ERROR(exportTo(&descriptor, imported), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(exportTo(&descriptor, exportable()), CL_INVALID_VALUE);
}

}  // namespace
}  // namespace weft::test
