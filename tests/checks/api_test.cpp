// Misuse of buffers, commands and handles.
#include "tests/checks/checked_test.h"

namespace weft::test {
namespace {

class Misuse : public CheckedTest {
 protected:
  /// Increments the elements from `first` on. Its name is the test's, since a finding is reported only once.
  Kernel increment(const Memory& buffer, int first = 0) const {
    const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
    Kernel kernel =
        buildKernel("kernel void " + name + "(global int* a, int first) { a[first + get_global_id(0)]++; }");
    setArguments(kernel, buffer, first);
    return kernel;
  }

  static Event launch(cl_command_queue on, cl_kernel kernel, cl_event after = nullptr) {
    const size_t items = 16;
    Event event;
    check(clEnqueueNDRangeKernel(on, kernel, 1, nullptr, &items, nullptr, after ? 1 : 0, after ? &after : nullptr,
                                 event.out()));
    return event;
  }
  void finish(cl_command_queue other) const {
    check(clFinish(queue));
    check(clFinish(other));
  }

  const Buffer<int> data = makeBuffer<int>(32);
};

TEST_F(Misuse, WritingAReadOnlyBuffer) {
  const auto readOnly = makeBuffer(std::vector(16, 1), CL_MEM_READ_ONLY);
  launch(queue, increment(readOnly));
  EXPECT_EQ(read(readOnly)[0], 2);
  EXPECT_CONTAINS(onlyFinding("misuse").text("message"), "read-only");
}

TEST_F(Misuse, ReadingAWriteOnlyBuffer) {
  const auto writeOnly = makeBuffer(std::vector(16, 1), CL_MEM_WRITE_ONLY);
  launch(queue, increment(writeOnly));
  check(clFinish(queue));
  EXPECT_CONTAINS(onlyFinding("misuse").text("message"), "write-only");
}

TEST_F(Misuse, UsingMappedBytes) {
  void* mapped =
      create(clEnqueueMapBuffer, queue, data, CL_TRUE, CL_MAP_READ, 16 * sizeof(int), 4, 0, nullptr, nullptr);
  launch(queue, increment(data));
  read(data);
  EXPECT_NO_FINDING();
  launch(queue, increment(data, 1));
  check(clFinish(queue));
  EXPECT_CONTAINS(onlyFinding("misuse").text("message"), "while it is mapped");
  check(clEnqueueUnmapMemObject(queue, data, mapped, 0, nullptr, nullptr));
  const int zero = 0;
  check(clEnqueueFillBuffer(queue, data, &zero, sizeof zero, 0, 32 * sizeof(int), 0, nullptr, nullptr));
  check(clFinish(queue));
  EXPECT_NO_FINDING();
}

TEST_F(Misuse, UsingFreedSharedMemory) {
  void* shared = clSVMAlloc(context, 0, 16 * sizeof(int), 0);
  const Kernel kernel = increment(data);
  check(clSetKernelArgSVMPointer(kernel, 0, shared));
  clSVMFree(context, shared);
  launch(queue, kernel);
  check(clFinish(queue));
  EXPECT_CONTAINS(onlyFinding("misuse").text("message"), "has been freed");
  clSVMFree(context, shared);
  EXPECT_CONTAINS(onlyFinding("misuse").text("message"), "clSVMFree");
}

TEST_F(Misuse, UsingAReleasedHandle) {
  cl_mem released = makeBuffer<int>(1).get();
  const auto successor = makeBuffer<int>(1);
  int value = 0;
  EXPECT_CL_ERROR(clEnqueueReadBuffer(queue, released, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr),
                  CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(onlyFinding("misuse").text("message"), "clEnqueueReadBuffer: the memory object has been released");
}

TEST_F(Misuse, ConflictOfTwoQueues) {
  const Queue other = makeQueue();
  const Kernel kernel = increment(data);
  launch(queue, kernel);
  launch(other, kernel);
  finish(other);
  EXPECT_CONTAINS(newFindings().at(0).text("message"), "no event or queue to order the two");
}

TEST_F(Misuse, ConflictOnAQueueOutOfOrder) {
  const Queue unordered = makeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  launch(unordered, increment(data));
  int value = 0;
  check(clEnqueueReadBuffer(unordered, data, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr));
  check(clFinish(unordered));
  EXPECT_CONTAINS(onlyFinding("misuse").text("message"), "a transfer reads");
}

TEST_F(Misuse, NoConflictWithAnyKindOfOrder) {
  const Queue other = makeQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Kernel kernel = increment(data);
  launch(other, kernel, launch(queue, kernel));
  check(clEnqueueBarrierWithWaitList(other, 0, nullptr, nullptr));
  launch(other, kernel);
  check(clFinish(other));
  check(clWaitForEvents(1, launch(queue, kernel).address()));
  const Event first = launch(other, kernel);

  const Event gate(create(clCreateUserEvent, context));
  launch(queue, kernel, gate);
  check(clWaitForEvents(1, first.address()));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  finish(other);
  EXPECT_EQ(read(data)[0], 6);
  EXPECT_NO_FINDING();
}

TEST_F(Misuse, NoConflictOfAtomicsInFineGrainedMemory) {
  auto* count =
      static_cast<int*>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, sizeof(int), 0));
  *count = 0;
  const Kernel kernel =
      buildKernel("kernel void tally(global atomic_int* count) { atomic_fetch_add(count, 1); }", "-cl-std=CL2.0");
  check(clSetKernelArgSVMPointer(kernel, 0, count));
  const Queue other = makeQueue();
  launch(queue, kernel);
  launch(other, kernel);
  finish(other);
  EXPECT_EQ(*count, 32);
  EXPECT_NO_FINDING();
  clSVMFree(context, count);
}

TEST_F(Misuse, NoConflictOnDifferentBytes) {
  const Queue other = makeQueue();
  launch(queue, increment(data));
  launch(other, increment(data, 16));
  finish(other);
  EXPECT_EQ(read(data), std::vector(32, 1));
  EXPECT_NO_FINDING();
}

}  // namespace
}  // namespace weft::test
