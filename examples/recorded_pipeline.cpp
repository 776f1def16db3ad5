// Records two kernels once in a command buffer, and replays them for each frame with a new gain.
#define CL_ENABLE_BETA_EXTENSIONS
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <algorithm>
#include <cstdio>
#include <vector>

#include "weft/command_buffer_api.h"

namespace {

constexpr size_t samples = 4096;
constexpr int frames = 100;

constexpr const char* source = R"(
kernel void amplify(global const int* in, global int* out, int gain) {
  out[get_global_id(0)] = gain * in[get_global_id(0)];
}
kernel void accumulate(global const int* in, global int* total) {
  total[get_global_id(0)] += in[get_global_id(0)];
})";

void check(cl_int code) {
  if (code != CL_SUCCESS) throw cl::Error(code, "a command buffer function");
}

template <class Function>
Function* lookUp(const char* name) {
  void* address = clGetExtensionFunctionAddressForPlatform(cl::Platform::getDefault()(), name);
  if (!address) throw cl::Error(CL_INVALID_OPERATION, name);
  return reinterpret_cast<Function*>(address);
}

#define LOOK_UP(name) lookUp<decltype(weft::khr::name)>(#name)

bool runFrames() {
  const auto create = LOOK_UP(clCreateCommandBufferKHR);
  const auto record = LOOK_UP(clCommandNDRangeKernelKHR);
  const auto finalize = LOOK_UP(clFinalizeCommandBufferKHR);
  const auto update = LOOK_UP(clUpdateMutableCommandsKHR);
  const auto enqueue = LOOK_UP(clEnqueueCommandBufferKHR);
  const auto release = LOOK_UP(clReleaseCommandBufferKHR);

  std::vector<int> ones(samples, 1), totals(samples);
  const cl::Buffer in(ones.begin(), ones.end(), /*readOnly=*/true), scaled(CL_MEM_READ_WRITE, samples * sizeof(int));
  const cl::Buffer total(totals.begin(), totals.end(), /*readOnly=*/false);
  const cl::Program program(source, /*build=*/true);
  cl::Kernel amplify(program, "amplify"), accumulate(program, "accumulate");
  amplify.setArg(0, in);
  amplify.setArg(1, scaled);
  amplify.setArg(2, 0);
  accumulate.setArg(0, scaled);
  accumulate.setArg(1, total);

  // The queue is in order, so the commands need no sync points.
  cl_command_queue queue = cl::CommandQueue::getDefault()();
  const cl_properties properties[] = {CL_COMMAND_BUFFER_FLAGS_KHR, CL_COMMAND_BUFFER_MUTABLE_KHR, 0};
  cl_int code = CL_SUCCESS;
  cl_command_buffer_khr buffer = create(1, &queue, properties, &code);
  check(code);
  cl_mutable_command_khr amplifying = nullptr;
  check(record(buffer, queue, nullptr, amplify(), 1, nullptr, &samples, nullptr, 0, nullptr, nullptr, &amplifying));
  check(record(buffer, queue, nullptr, accumulate(), 1, nullptr, &samples, nullptr, 0, nullptr, nullptr, nullptr));
  check(finalize(buffer));

  for (int gain = 1; gain <= frames; gain++) {
    const cl_mutable_dispatch_arg_khr argument{2, sizeof gain, &gain};
    const weft::khr::DispatchConfig config{.command = amplifying, .argumentCount = 1, .arguments = &argument};
    const void* configs[] = {&config};
    check(update(buffer, 1, &weft::khr::dispatchConfigType, configs));
    check(enqueue(0, nullptr, buffer, 0, nullptr, nullptr));
  }
  check(release(buffer));

  cl::copy(total, totals.begin(), totals.end());
  const bool right =
      std::all_of(totals.begin(), totals.end(), [](int sum) { return sum == frames * (frames + 1) / 2; });
  std::printf("After %d frames the totals are %s\n", frames, right ? "right" : "WRONG");
  return right;
}

}  // namespace

int main() {
  try {
    return runFrames() ? 0 : 1;
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "%s gave error %d\n", error.what(), error.err());
    return 1;
  }
}
