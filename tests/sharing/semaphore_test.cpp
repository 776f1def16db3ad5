// Semaphores that are exported and imported.
#include <fcntl.h>
#include <sys/mman.h>

#include "tests/sharing/semaphore_fixture.h"
#include "tests/support/child_process.h"
#include "weft/descriptor.h"

namespace weft::test {
namespace {

TEST_F(ExternalSemaphores, AreOfferedAsBothKindsOfDescriptor) {
  const std::vector<cl_uint> both{opaque, syncFile};
  for (const auto name : {CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR})
    EXPECT_EQ(infoList<cl_uint>(clGetPlatformInfo, platform, name), both);
  for (const auto name : {CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR})
    EXPECT_EQ(infoList<cl_uint>(clGetDeviceInfo, device, name), both);
}

TEST_F(ExternalSemaphores, ActAsOne) {
  const Semaphore first = exportable();
  const int descriptor = exportOf(first);
  const Semaphore second = make(*this, {opaque, static_cast<cl_semaphore_properties_khr>(descriptor)});
  EXPECT_EQ(fcntl(descriptor, F_GETFD), -1);
  EXPECT_EQ(ask<cl_uint>(first, CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR), opaque);
  EXPECT_TRUE(ask<cl_bool>(first, CL_SEMAPHORE_EXPORTABLE_KHR));
  EXPECT_FALSE(ask<cl_bool>(second, CL_SEMAPHORE_EXPORTABLE_KHR));

  check(clWaitForEvents(1, signal(queue, first).address()));
  EXPECT_EQ(ask<cl_semaphore_payload_khr>(second, CL_SEMAPHORE_PAYLOAD_KHR), 1U);
  check(clWaitForEvents(1, wait(queue, second).address()));
  EXPECT_EQ(ask<cl_semaphore_payload_khr>(first, CL_SEMAPHORE_PAYLOAD_KHR), 0U);
}

TEST_F(ExternalSemaphores, PairEachWaitWithItsOwnSignal) {
  const Semaphore first = exportable(), second = make(*this, {opaque, exportOf(first)});
  const Queue anyOrder = makeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Event gate = userEvent();
  signal(anyOrder, first, gate);
  const Event held = wait(anyOrder, second);
  signal(anyOrder, first);
  check(clWaitForEvents(1, wait(anyOrder, second).address()));
  EXPECT_GT(statusOf(held), CL_COMPLETE);

  // A signal that never runs fails its wait.
  check(clSetUserEventStatus(gate, -1));
  EXPECT_CL_ERROR(clWaitForEvents(1, held.address()), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

TEST_F(ExternalSemaphores, LetTwoProcessesTakeTurnsOnExternalMemory) {
  constexpr int rounds = 20;
  const Descriptor file(memfd_create("test", 0));
  ASSERT_EQ(ftruncate(file.get(), sizeof(uint32_t)), 0);
  // All of a process's commands are enqueued before it waits for any.
  const auto play = [&](const Session& session, const Semaphore& mine, const Semaphore& theirs, const char* step) {
    const cl_mem_properties list[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
                                      static_cast<cl_mem_properties>(dup(file.get())), 0};
    Buffer<uint32_t> buffer{Memory(create(clCreateBufferWithProperties, session.context, list, 0, 4, nullptr)), 1};
    const Kernel kernel = session.buildKernel(std::string("kernel void k(global uint* a) { *a ") + step + "; }");
    setArguments(kernel, buffer);
    for (int round = 0; round < rounds; ++round) {
      wait(session.queue, mine);
      session.enqueue(kernel, {{1}});
      signal(session.queue, theirs);
    }
    return buffer;
  };
  const Semaphore parents = exportable(), childs = exportable();
  signal(queue, parents);
  const auto buffer = play(*this, parents, childs, "+= 1");
  wait(queue, parents);
  inChild([&] {
    const Session own;
    play(own, make(own, {opaque, exportOf(childs)}), make(own, {opaque, exportOf(parents)}), "*= 3");
    check(clFinish(own.queue));
  });
  uint32_t expected = 0;
  for (int round = 0; round < rounds; ++round) expected = (expected + 1) * 3;
  EXPECT_EQ(read(buffer), std::vector{expected});
}

TEST_F(ExternalSemaphores, RefuseWrongArguments) {
  const auto errorFor = [&](const Properties& more) {
    return errorOf(EXTENSION(clCreateSemaphoreWithPropertiesKHR), context, binary(more).data());
  };
  const Semaphore semaphore = exportable();
  const cl_semaphore_properties_khr good = exportOf(semaphore);
  const Descriptor owner(good), other(memfd_create("test", 0));
  ASSERT_EQ(ftruncate(other.get(), lseek(good, 0, SEEK_END)), 0);
  EXPECT_CL_ERROR(errorFor({opaque, static_cast<cl_semaphore_properties_khr>(other.get())}), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorFor({opaque, good, opaque, good}), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorFor({opaque, good, exportTypes, opaque, 0}), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(errorFor({exportTypes, opaque, opaque, 0}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor({exportTypes, CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR, 0}), CL_INVALID_PROPERTY);
  EXPECT_NE(fcntl(good, F_GETFD), -1);

  const auto getHandle = EXTENSION(clGetSemaphoreHandleForTypeKHR);
  int descriptor = -1;
  EXPECT_CL_ERROR(getHandle(semaphore.get(), device, opaque, 1, &descriptor, nullptr), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(getHandle(semaphore.get(), nullptr, opaque, 4, &descriptor, nullptr), CL_INVALID_DEVICE);
  EXPECT_CL_ERROR(getHandle(make(*this, {}).get(), device, opaque, 4, &descriptor, nullptr), CL_INVALID_VALUE);
}

}  // namespace
}  // namespace weft::test
