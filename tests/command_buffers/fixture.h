#pragma once

#include "tests/support/fixture.h"
#include "weft/command_buffer_api.h"

namespace weft::test {

template <class Function>
Function* extensionFunction(const char* name) {
  cl_platform_id platform = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
  check(address ? CL_SUCCESS : CL_INVALID_OPERATION);
  return reinterpret_cast<Function*>(address);
}

/// The driver's function of this name: `KHR(clFinalizeCommandBuffer)(buffer)`.
#define KHR(name) extensionFunction<decltype(khr::name##KHR)>(#name "KHR")

inline cl_int releaseCommandBuffer(cl_command_buffer_khr buffer) { return KHR(clReleaseCommandBuffer)(buffer); }
using CommandBuffer = Handle<cl_command_buffer_khr, releaseCommandBuffer>;

class CommandBufferTest : public DeviceTest {
 protected:
  static CommandBuffer makeCommandBuffer(const std::vector<cl_command_queue>& queues, cl_bitfield flags = 0) {
    const cl_properties properties[] = {CL_COMMAND_BUFFER_FLAGS_KHR, flags, 0};
    return CommandBuffer(create(KHR(clCreateCommandBuffer), queues.size(), queues.data(), properties));
  }

  /// Records a command that waits for no sync point.
  static cl_int record(auto function, cl_command_buffer_khr buffer, const auto&... parameters) {
    return function(buffer, nullptr, nullptr, parameters..., 0, nullptr, nullptr, nullptr);
  }

  static cl_mutable_command_khr recordLaunch(cl_command_buffer_khr buffer, cl_kernel kernel, size_t items,
                                             cl_command_queue queue = nullptr) {
    cl_mutable_command_khr command = nullptr;
    check(KHR(clCommandNDRangeKernel)(buffer, queue, nullptr, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr,
                                      &command));
    return command;
  }

  static cl_int replay(cl_command_buffer_khr buffer, cl_event after = nullptr) {
    return KHR(clEnqueueCommandBuffer)(0, nullptr, buffer, after ? 1 : 0, after ? &after : nullptr, nullptr);
  }

  static cl_int update(cl_command_buffer_khr buffer, const std::vector<khr::DispatchConfig>& configs) {
    std::vector<const void*> pointers;
    pointers.reserve(configs.size());
    for (const khr::DispatchConfig& config : configs) pointers.push_back(&config);
    const std::vector<cl_uint> types(configs.size(), khr::dispatchConfigType);
    return KHR(clUpdateMutableCommands)(buffer, configs.size(), types.data(), pointers.data());
  }

  /// Its result depends on the order of the launches, and on whether the buffers are the same.
  Kernel mix = buildKernel(R"(
      kernel void mix_in(global uint* to, global const uint* from, uint salt) {
        size_t i = get_global_id(0);
        to[i] = to[i] * 10 + salt;
        to[i] += from[i] / 2;
      })");
};

}  // namespace weft::test
