#include "benchmarks/workloads/launch/command_buffer.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/harness/errors.h"

namespace bench {
namespace {

bool hasCurrentExtension(cl_device_id device) {
  size_t bytes;
  if (clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, 0, nullptr, &bytes) != CL_SUCCESS) {
    return false;
  }
  std::vector<cl_name_version> extensions(bytes / sizeof(cl_name_version));
  check(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, bytes, extensions.data(), nullptr));
  return std::ranges::any_of(extensions, [](const cl_name_version& extension) {
    return std::string_view(extension.name) == "cl_khr_command_buffer" && extension.version >= CL_MAKE_VERSION(0, 9, 5);
  });
}

template <typename Function>
void load(cl_platform_id platform, const std::string& name, Function*& function) {
  void* address = clGetExtensionFunctionAddressForPlatform(platform, name.c_str());
  if (address == nullptr) throw std::runtime_error("the driver does not provide " + name);
  function = reinterpret_cast<Function*>(address);
}

}  // namespace

CommandBuffer::CommandBuffer(const Device& device) {
  const Driver& driver = device.driver();
  if (!hasCurrentExtension(driver.device)) throw Unsupported("no cl_khr_command_buffer 0.9.5");
  load(driver.platform, "clCreateCommandBufferKHR", create_);
  load(driver.platform, "clCommandNDRangeKernelKHR", record_);
  load(driver.platform, "clFinalizeCommandBufferKHR", finalize_);
  load(driver.platform, "clEnqueueCommandBufferKHR", enqueue_);
  load(driver.platform, "clReleaseCommandBufferKHR", release_);

  const cl_command_queue queue = device.queue();
  cl_int status;
  handle_ = create_(1, &queue, nullptr, &status);
  check(status);
}

CommandBuffer::~CommandBuffer() { release_(handle_); }

void CommandBuffer::record(const Kernel& kernel, const Grid& grid) {
  SyncPoint recorded;
  check(record_(handle_, nullptr, nullptr, kernel.get(), grid.dimensions(), nullptr, grid.globalSize(),
                grid.localSize(), lastCommand_ ? 1 : 0, lastCommand_ ? &*lastCommand_ : nullptr, &recorded, nullptr));
  lastCommand_ = recorded;
}

void CommandBuffer::finalize() const { check(finalize_(handle_)); }

void CommandBuffer::enqueue() const { check(enqueue_(0, nullptr, handle_, 0, nullptr, nullptr)); }

}  // namespace bench
