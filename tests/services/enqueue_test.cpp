#include "tests/support/fixture.h"

namespace weft::test {
namespace {

class DeviceEnqueue : public DeviceTest {
 protected:
  Kernel kernelOf(const std::string& body, const std::string& functions = "") const {
    return buildKernel(functions + "kernel void k(global int* out) { queue_t q = get_default_queue();" + body + "}",
                       "-cl-std=CL3.0 -D AFTER=CLK_ENQUEUE_FLAGS_WAIT_KERNEL");
  }

  static constexpr cl_queue_properties properties[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  Queue deviceQueue{create(clCreateCommandQueueWithProperties, context, device, properties)};
  Buffer<int> out = makeBuffer<int>(4);
};

TEST_F(DeviceEnqueue, BlocksGetTheirCapturesAndLocalMemory) {
  run(kernelOf(R"(
      int parent = get_global_id(0);
      long8 wide = 10 * (parent + 1);
      enqueue_kernel(q, AFTER, ndrange_1D(64, 32), ^(local void* memory) {
        local int* shared = memory;
        shared[get_local_id(0)] = wide.s7 + get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) atomic_add(&out[parent], shared[31]);
      }, 128u);)"),
      {{4}}, out);
  EXPECT_EQ(read(out), (std::vector{82, 102, 122, 142}));
}

TEST_F(DeviceEnqueue, AnEventEndsWithTheLastOfItsDescendants) {
  run(kernelOf(R"(
      clk_event_t gate = create_user_event(), counted, marked;
      enqueue_kernel(q, AFTER, ndrange_1D(1), 1, &gate, &counted, ^{ countDown(out, 20); });
      enqueue_marker(q, 1, &counted, &marked);
      enqueue_kernel(q, AFTER, ndrange_1D(1), 1, &marked, NULL, ^{ out[1] = out[0]; });
      enqueue_kernel(q, AFTER, ndrange_1D(1), ^{ out[0] = 100; set_user_event_status(gate, CL_COMPLETE); release_event(gate); });
      release_event(counted);
      out[2] = is_valid_event(marked) + 2 * is_valid_event(counted) + 4 * is_valid_event(CLK_NULL_EVENT);)",
               R"(void countDown(global int* out, int left) {
           ++out[0];
           if (left > 1) enqueue_kernel(get_default_queue(), AFTER, ndrange_1D(1), ^{ countDown(out, left - 1); });
         })"),
      {{1}}, out);
  EXPECT_EQ(read(out), (std::vector{120, 120, 1, 0}));
}

TEST_F(DeviceEnqueue, TellsTheKernelWhatItCannotEnqueue) {
  run(kernelOf(R"(
      clk_event_t none = CLK_NULL_EVENT, gate = create_user_event(), event;
      out[0] = enqueue_kernel(q, AFTER, ndrange_1D(1 << 20, 1 << 20), ^{});
      out[1] = enqueue_kernel(q, AFTER, ndrange_1D(1), 1, &none, NULL, ^{});
      out[2] = enqueue_kernel(q, AFTER, ndrange_1D(1), ^(local void* memory){}, 0u);
      while ((out[3] = enqueue_marker(q, 1, &gate, &event)) == CLK_SUCCESS) release_event(event);
      set_user_event_status(gate, CL_COMPLETE);)"),
      {{1}}, out);
  EXPECT_EQ(read(out), std::vector(4, -101));
}

TEST_F(DeviceEnqueue, EachQueueHasItsOwnRoomAndEvents) {
  const cl_queue_properties secondProperties[] = {CL_QUEUE_PROPERTIES,
                                                  CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const Queue second{create(clCreateCommandQueueWithProperties, context, device, secondProperties)};
  const Kernel kernel = buildKernel(R"(
      int fill(queue_t queue, clk_event_t gate, bool keepsEvents) {
        int count = 0;
        for (clk_event_t event; enqueue_marker(queue, 1, &gate, &event) == CLK_SUCCESS; ++count)
          if (!keepsEvents) release_event(event);
        return count;
      }
      kernel void k(global int* out, queue_t second, int keepsEvents) {
        clk_event_t gate = create_user_event();
        out[0] = fill(get_default_queue(), gate, keepsEvents);
        out[1] = fill(second, gate, keepsEvents);
        set_user_event_status(gate, CL_COMPLETE);
      })",
                                    "-cl-std=CL3.0");
  const auto counts = makeBuffer<int>(2);
  run(kernel, {{1}}, counts, second, 0);
  EXPECT_EQ(read(counts), std::vector(2, (64 << 20) / 256));
  run(kernel, {{1}}, counts, second, 1);
  EXPECT_EQ(read(counts), std::vector(2, 65536));
}

TEST_F(DeviceEnqueue, FailsRatherThanWaitsForever) {
  const Kernel kernel = kernelOf(R"(
      clk_event_t never = create_user_event();
      enqueue_kernel(q, AFTER, ndrange_1D(1), 1, &never, NULL, ^{ *out = 1; });)");
  setArguments(kernel, out);
  EXPECT_CL_ERROR(clWaitForEvents(1, enqueue(kernel, {{1}}).address()), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(read(out)[0], 0);
}

TEST_F(DeviceEnqueue, FailsCleanlyAtTheEndOfALongChain) {
  const Kernel kernel = kernelOf("descend(out, 200000);", R"(
      void descend(global int* out, int left) {
        *out = left;
        if (left == 1) __builtin_trap();
        enqueue_kernel(get_default_queue(), AFTER, ndrange_1D(1), ^{ descend(out, left - 1); });
      })");
  EXPECT_ANY_THROW(run(kernel, {{1}}, out));
  EXPECT_LE(read(out)[0], 2);
}

}  // namespace
}  // namespace weft::test
