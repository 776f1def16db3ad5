// A context and a queue on the first device, with the steps that most tests take. Every step throws on an error.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "tests/support/opencl.h"

namespace weft::test {

template <class T>
struct Buffer : Memory {
  size_t count = 0;
};

/// A kernel argument that asks for local memory.
struct Local {
  size_t bytes = 0;
};

/// `{{64}}` leaves the local size to the driver; `{{64, 8}, {16, 2}}` gives it.
struct Range {
  std::vector<size_t> global;
  std::vector<size_t> local = {};
  std::vector<size_t> offset = {};
};

/// Sets an argument from a Local, a handle or a plain value.
template <class T>
void setArgument(cl_kernel kernel, cl_uint index, const T& value) {
  if constexpr (std::is_same_v<T, Local>) {
    check(clSetKernelArg(kernel, index, value.bytes, nullptr));
  } else if constexpr (requires { value.address(); }) {
    check(clSetKernelArg(kernel, index, sizeof(void*), value.address()));
  } else {
    check(clSetKernelArg(kernel, index, sizeof value, &value));
  }
}

void setArguments([[maybe_unused]] cl_kernel kernel, const auto&... values) {
  [[maybe_unused]] cl_uint index = 0;
  (setArgument(kernel, index++, values), ...);
}

class Session {
 public:
  Session();

  Queue makeQueue(cl_command_queue_properties properties = 0) const;

  /// A program that is not built yet.
  Program makeProgram(const std::string& source) const;
  /// Throws with the log if the build fails.
  Program build(const std::string& source, const std::string& options = "") const;
  std::string buildLog(cl_program program) const;
  static Kernel makeKernel(cl_program program, const std::string& name);
  /// Builds a program that has one kernel, and returns that.
  Kernel buildKernel(const std::string& source, const std::string& options = "") const;

  template <class T>
  Buffer<T> makeBuffer(const std::vector<T>& values, cl_mem_flags flags = CL_MEM_READ_WRITE) const {
    return {copyToDevice(values.data(), values.size() * sizeof(T), flags), values.size()};
  }
  template <class T>
  Buffer<T> makeBuffer(std::initializer_list<T> values) const {
    return makeBuffer(std::vector<T>(values));
  }
  /// A buffer of `count` zeros.
  template <class T>
  Buffer<T> makeBuffer(size_t count) const {
    return makeBuffer(std::vector<T>(count));
  }
  template <class T>
  std::vector<T> read(const Buffer<T>& buffer) const {
    std::vector<T> values(buffer.count);
    check(
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, values.size() * sizeof(T), values.data(), 0, nullptr, nullptr));
    return values;
  }

  /// Enqueues the kernel with the arguments that it has.
  Event enqueue(cl_kernel kernel, const Range& range) const;
  /// Sets the arguments, runs the kernel and waits for it to succeed.
  void run(cl_kernel kernel, const Range& range, const auto&... arguments) const {
    setArguments(kernel, arguments...);
    check(clWaitForEvents(1, enqueue(kernel, range).address()));
  }

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  Context context;
  Queue queue;

 private:
  Memory copyToDevice(const void* data, size_t size, cl_mem_flags flags) const;
};

}  // namespace weft::test
