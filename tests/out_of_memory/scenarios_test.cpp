// Each allocation of a scenario's calls fails in turn: alone, and with all that follow. A call must either succeed or
// fail for want of memory, must succeed when it is repeated, and must leak nothing.

#include <atomic>
#include <filesystem>
#include <thread>

#include "tests/command_buffers/fixture.h"
#include "tests/out_of_memory/quarantine.h"
#include "tests/out_of_memory/trial.h"
#include "tests/runtime/runtime_test.h"
#include "tests/support/child_process.h"

namespace weft::test {
namespace {

constexpr char fillSource[] = "kernel void fill(global int* a, int value) { a[get_global_id(0)] = value; }";

/// Where every scenario begins.
struct Setting {
  explicit Setting(Trial& trial) : trial(trial) {
    check(clGetPlatformIDs(1, &platform, nullptr));
    trial.call(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    context = Context(trial.make(clCreateContext, nullptr, 1, &device, nullptr, nullptr));
    queue = Queue(trial.make(clCreateCommandQueueWithProperties, context, device, nullptr));
  }

  Memory makeBuffer(size_t bytes) const { return Memory(trial.make(clCreateBuffer, context, 0, bytes, nullptr)); }
  Program makeProgram(const char* source) const {
    return Program(trial.make(clCreateProgramWithSource, context, 1, &source, nullptr));
  }
  Program build(Program program, const std::string& options = "") const {
    trial.step([&] { return clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr); },
               CL_BUILD_PROGRAM_FAILURE);
    return program;
  }
  /// Enqueues a command that takes no event, and waits for it.
  void run(auto function, const auto&... arguments) const {
    trial.step([&] {
      const cl_int code = function(queue, arguments..., 0, nullptr, nullptr);
      return code != CL_SUCCESS ? code : finish();
    });
  }
  /// A failure of clFinish itself may leave commands behind, whose own errors must not reach a later step.
  cl_int finish() const {
    const cl_int code = clFinish(queue);
    if (code != CL_SUCCESS) clFinish(queue);
    return code;
  }
  int lastOf(cl_mem buffer, size_t count) const {
    int value = 0;
    run(clEnqueueReadBuffer, buffer, CL_FALSE, (count - 1) * sizeof value, sizeof value, &value);
    return value;
  }

  Trial& trial;
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  Context context;
  Queue queue;
};

/// Options that make a build miss the cache.
std::string newOptions() {
  static int builds = 0;
  return "-D BUILD=" + std::to_string(++builds);
}

void queries(Trial& trial) {
  const Setting on(trial);
  size_t size = 0;
  for (cl_platform_info name = CL_PLATFORM_PROFILE; name <= CL_PLATFORM_EXTENSIONS_WITH_VERSION; ++name)
    trial.call(clGetPlatformInfo, on.platform, name, 0, nullptr, &size);
  for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED; ++name)
    trial.step([&] {
      const cl_int code = clGetDeviceInfo(on.device, name, 0, nullptr, &size);
      return code == CL_INVALID_VALUE ? CL_SUCCESS : code;  // The numbers have gaps.
    });
  trial.call(clGetContextInfo, on.context, CL_CONTEXT_DEVICES, 0, nullptr, &size);
  cl_uint formats = 0;
  trial.call(clGetSupportedImageFormats, on.context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &formats);
  EXPECT_GT(formats, 0U);
}

void subDevices(Trial& trial) {
  const Setting on(trial);
  const cl_device_partition_property singles[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  std::array<cl_device_id, 2> parts{};
  trial.call(clCreateSubDevices, on.device, singles, parts.size(), parts.data(), nullptr);
  const Device first(parts[0]), second(parts[1]);
  const Context context(trial.make(clCreateContext, nullptr, parts.size(), parts.data(), nullptr, nullptr));
  const cl_queue_properties onDevice[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const Queue queue(trial.make(clCreateCommandQueueWithProperties, context, second, onDevice));
  trial.call(clSetDefaultDeviceCommandQueue, context, second, queue);
}

void memoryObjects(Trial& trial) {
  const Setting on(trial);
  const Memory buffer = on.makeBuffer(1024);
  const cl_buffer_region half{512, 512};
  const Memory part(trial.make(clCreateSubBuffer, buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &half));
  trial.call(clSetMemObjectDestructorCallback, part, [](cl_mem, void*) {}, nullptr);
  const int seven = 7;
  on.run(clEnqueueFillBuffer, part, &seven, sizeof seven, 0, half.size);
  void* mapped = trial.make(clEnqueueMapBuffer, on.queue, part, CL_TRUE, CL_MAP_READ, 0, 4, 0, nullptr, nullptr);
  EXPECT_EQ(info<cl_uint>(clGetMemObjectInfo, part, CL_MEM_MAP_COUNT), 1U);
  Event unmapped;
  trial.call(clEnqueueUnmapMemObject, on.queue, part, mapped, 0, nullptr, unmapped.out());

  const cl_image_format format{CL_R, CL_SIGNED_INT32};
  const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
  const Memory image(trial.make(clCreateImage, on.context, 0, &format, &shape, nullptr));
  const size_t origin[] = {0, 0, 0}, region[] = {2, 2, 1};
  on.run(clEnqueueCopyBufferToImage, part, image, 0, origin, region);
  on.run(clEnqueueCopyImageToBuffer, image, buffer, origin, region, 0);
  EXPECT_EQ(on.lastOf(buffer, 4), 7);

  const cl_sampler_properties nearest[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, 0};
  const Sampler sampler(trial.make(clCreateSamplerWithProperties, on.context, nearest));
  const Memory pipe(trial.make(clCreatePipe, on.context, 0, 4, 16, nullptr));
  void* shared = nullptr;
  trial.step([&] { return (shared = clSVMAlloc(on.context, 0, 64, 0)) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY; });
  on.run(clEnqueueSVMMemFill, shared, &seven, sizeof seven, 64);
  on.run(clEnqueueSVMFree, 1, &shared, nullptr, nullptr);
}

void events(Trial& trial) {
  const Setting on(trial);
  const Memory buffer = on.makeBuffer(8);
  const Event gate(trial.make(clCreateUserEvent, on.context));
  const int seven = 7;
  Event written, marker;
  trial.call(clEnqueueWriteBuffer, on.queue, buffer, CL_FALSE, 0, 4, &seven, 1, gate.address(), written.out());
  trial.call(clEnqueueBarrierWithWaitList, on.queue, 1, written.address(), nullptr);
  trial.call(clEnqueueCopyBuffer, on.queue, buffer, buffer, 0, 4, 4, 0, nullptr, nullptr);
  size_t argument = 0;
  trial.call(
      clEnqueueNativeKernel, on.queue, [](void*) {}, &argument, sizeof argument, 0, nullptr, nullptr, 0, nullptr,
      nullptr);
  trial.call(clEnqueueMarkerWithWaitList, on.queue, 0, nullptr, marker.out());
  std::atomic<int> calls = 0;
  const auto count = [](cl_event, cl_int, void* data) { ++*static_cast<std::atomic<int>*>(data); };
  trial.call(clSetEventCallback, marker, CL_COMPLETE, count, &calls);
  trial.call(clSetUserEventStatus, gate, CL_COMPLETE);
  trial.call(clWaitForEvents, 1, marker.address());
  EXPECT_EQ(on.lastOf(buffer, 2), 7);
  while (calls == 0) std::this_thread::yield();
  EXPECT_EQ(calls, 1);
}

void launches(Trial& trial) {
  const Setting on(trial);
  const Program program = on.build(on.makeProgram(fillSource));
  const Kernel original(trial.make(clCreateKernel, program, "fill"));
  const size_t items = 1 << 16;
  const Memory buffer = on.makeBuffer(items * sizeof(int));
  const int seven = 7;
  trial.call(clSetKernelArg, original, 0, sizeof(cl_mem), buffer.address());
  trial.call(clSetKernelArg, original, 1, sizeof seven, &seven);
  const Kernel kernel(trial.make(clCloneKernel, original));
  on.run(clEnqueueNDRangeKernel, kernel, 1, nullptr, &items, nullptr);
  EXPECT_EQ(on.lastOf(buffer, items), 7);
}

/// Just those blocks run whose enqueue succeeded. The launch is small, so the thread that waits for it runs it.
void enqueuingKernels(Trial& trial) {
  const Setting on(trial);
  const cl_queue_properties onDevice[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const Queue deviceQueue(trial.make(clCreateCommandQueueWithProperties, on.context, on.device, onDevice));
  const Program program = on.build(on.makeProgram(R"(
      kernel void count(global int* out) {
        out[0] = out[1] = 0;
        clk_event_t done[3];
        for (int tries = 0; tries < 3; ++tries)
          out[0] += enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), out[0],
                                   out[0] ? done : NULL, &done[out[0]], ^{ ++out[1]; }) == CLK_SUCCESS;
      })"),
                                   "-cl-std=CL2.0");
  const Kernel kernel(trial.make(clCreateKernel, program, "count"));
  const Memory buffer = on.makeBuffer(2 * sizeof(int));
  trial.call(clSetKernelArg, kernel, 0, sizeof(cl_mem), buffer.address());
  const size_t one = 1;
  on.run(clEnqueueNDRangeKernel, kernel, 1, nullptr, &one, nullptr);
  EXPECT_EQ(on.lastOf(buffer, 1), on.lastOf(buffer, 2));
}

void commandBuffers(Trial& trial) {
  const Setting on(trial);
  const Memory buffer = on.makeBuffer(8);
  const CommandBuffer commands(trial.make(KHR(clCreateCommandBuffer), 1, on.queue.address(), nullptr));
  const int seven = 7;
  cl_uint filled = 0;
  trial.call(KHR(clCommandFillBuffer), commands, nullptr, nullptr, buffer, &seven, 4, 0, 4, 0, nullptr, &filled,
             nullptr);
  trial.call(KHR(clCommandCopyBuffer), commands, nullptr, nullptr, buffer, buffer, 0, 4, 4, 1, &filled, nullptr,
             nullptr);
  trial.call(KHR(clFinalizeCommandBuffer), commands);
  const auto replay = KHR(clEnqueueCommandBuffer);
  on.run([&](cl_command_queue, auto... waits) { return replay(0, nullptr, commands, waits...); });
  EXPECT_EQ(on.lastOf(buffer, 2), 7);
}

/// A call that took its turn though it failed would leave a wait without its signal.
void semaphores(Trial& trial) {
  const Setting on(trial);
  cl_platform_id platform = on.platform;
  const cl_semaphore_properties_khr binary[] = {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0};
  const auto signal = EXTENSION(clEnqueueSignalSemaphoresKHR), wait = EXTENSION(clEnqueueWaitSemaphoresKHR);
  cl_semaphore_khr semaphore = trial.make(EXTENSION(clCreateSemaphoreWithPropertiesKHR), on.context, binary);
  const Queue other(trial.make(clCreateCommandQueueWithProperties, on.context, on.device, nullptr));
  trial.call(wait, other, 1, &semaphore, nullptr, 0, nullptr, nullptr);
  for (int round = 0; round < 2; ++round) trial.call(signal, on.queue, 1, &semaphore, nullptr, 0, nullptr, nullptr);
  trial.call(wait, other, 1, &semaphore, nullptr, 0, nullptr, nullptr);
  EXPECT_CL_SUCCESS(clFinish(other));
  EXPECT_CL_SUCCESS(clFinish(on.queue));
  EXPECT_EQ(info<cl_semaphore_payload_khr>(EXTENSION(clGetSemaphoreInfoKHR), semaphore, CL_SEMAPHORE_PAYLOAD_KHR), 0U);
  check(EXTENSION(clReleaseSemaphoreKHR)(semaphore));
}

/// The code for an image's format has facts that take memory.
void imageLaunches(Trial& trial) {
  const Setting on(trial);
  const Program program = on.build(on.makeProgram("kernel void k(write_only image1d_t i) { write_imagei(i, 0, 7); }"));
  const Kernel kernel(trial.make(clCreateKernel, program, "k"));
  const Memory buffer = on.makeBuffer(4);
  const cl_image_format format{CL_R, CL_SIGNED_INT32};
  const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = 1};
  const Memory image(trial.make(clCreateImage, on.context, 0, &format, &shape, nullptr));
  trial.call(clSetKernelArg, kernel, 0, sizeof(cl_mem), image.address());
  const size_t origin[] = {0, 0, 0}, region[] = {1, 1, 1};
  on.run(clEnqueueNDRangeKernel, kernel, 1, nullptr, region, nullptr);
  on.run(clEnqueueCopyImageToBuffer, image, buffer, origin, region, 0);
  EXPECT_EQ(on.lastOf(buffer, 1), 7);
}

void compilingAndLinking(Trial& trial) {
  const Setting on(trial);
  const Program header = on.makeProgram(fillSource);
  const Program object = on.makeProgram("#include <fill.h>");
  const char* name = "fill.h";
  const std::string options = newOptions();
  trial.step(
      [&] {
        return clCompileProgram(object, 0, nullptr, options.c_str(), 1, header.address(), &name, nullptr, nullptr);
      },
      CL_COMPILE_PROGRAM_FAILURE);
  Program linked;
  trial.step(
      [&] {
        cl_int code = CL_SUCCESS;
        linked = Program(clLinkProgram(on.context, 0, nullptr, "", 1, object.address(), nullptr, nullptr, &code));
        return code;
      },
      CL_LINK_PROGRAM_FAILURE);
  Kernel kernel;
  trial.call(clCreateKernelsInProgram, linked, 1, kernel.out(), nullptr);
}

void binaries(Trial& trial) {
  const Setting on(trial);
  const Program built = on.build(on.makeProgram(fillSource));
  size_t size = 0;
  trial.call(clGetProgramInfo, built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::vector<unsigned char> binary(size);
  const unsigned char* bytes = binary.data();
  trial.call(clGetProgramInfo, built, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr);
  const Program loaded =
      on.build(Program(trial.make(clCreateProgramWithBinary, on.context, 1, &on.device, &size, &bytes, nullptr)));
  std::array<char, 8> names{};
  trial.call(clGetProgramInfo, loaded, CL_PROGRAM_KERNEL_NAMES, names.size(), names.data(), nullptr);
  EXPECT_STREQ(names.data(), "fill");
}

/// Each test is a process of its own, with an empty cache and a device of two cores.
class OutOfMemory : public testing::Test {
 protected:
  OutOfMemory() {
    setenv("WEFT_CACHE_DIR", cache.c_str(), 1);
    setenv("WEFT_THREADS", "2", 1);
  }
  ~OutOfMemory() override { std::filesystem::remove_all(cache); }

  static void test(void (*sweep)(Scenario), Scenario scenario) {
    inChild([&] { sweep(scenario); });
  }

  const std::string cache = testing::TempDir() + "weft-out-of-memory-" + std::to_string(getpid());
};

TEST_F(OutOfMemory, InQueries) { test(failEachAllocation, queries); }
TEST_F(OutOfMemory, InSubDevices) { test(failEachAllocation, subDevices); }
TEST_F(OutOfMemory, InMemoryObjects) { test(failEachAllocation, memoryObjects); }
TEST_F(OutOfMemory, InEvents) { test(failEachAllocation, events); }
TEST_F(OutOfMemory, InLaunches) { test(failEachAllocation, launches); }
TEST_F(OutOfMemory, InKernelsThatEnqueue) { test(failEachAllocation, enqueuingKernels); }
TEST_F(OutOfMemory, InCommandBuffers) { test(failEachAllocation, commandBuffers); }
TEST_F(OutOfMemory, InSemaphores) { test(failEachAllocation, semaphores); }
TEST_F(OutOfMemory, InCompilingAndLinking) { test(failEachAllocation, compilingAndLinking); }
TEST_F(OutOfMemory, InBinaries) { test(failEachAllocation, binaries); }

TEST_F(OutOfMemory, InTheDriversThreads) {
  if (__has_feature(address_sanitizer)) GTEST_SKIP() << "AddressSanitizer needs memory to start a thread";
  test(failEachAllocationOfOtherThreads, launches);
  test(failEachAllocationOfOtherThreads, imageLaunches);
}

TEST_F(OutOfMemory, LinkingToTheDriversFunctionsLeavesFreedMemoryAlone) {
  inChild([] {
    const Session session;
    const auto out = session.makeBuffer<int>(std::vector{1});
    session.run(session.buildKernel(R"(kernel void k(global int* out) { *out = printf("%.0s", "none"); })"), {{1}},
                out);
    flushQuarantine();
    EXPECT_EQ(session.read(out)[0], 0);
  });
}

TEST_F(OutOfMemory, AtTheFirstUse) {
  inChild([] {
    cl_uint platforms = 0;
    check(clGetPlatformIDs(0, nullptr, &platforms));  // The loader is not under test.
    failEachAllocationOfTheFirstUse(launches);
  });
}

}  // namespace
}  // namespace weft::test
