// The whole OpenCL API, deprecated calls included, with owning handles and calls that throw on an error.
#pragma once

#include <source_location>
#include <string>
#include <utility>
#include <vector>

#include "weft/opencl.h"

namespace weft::test {

/// The name of an error code, such as "CL_INVALID_VALUE".
std::string errorName(cl_int code);

/// Throws unless `code` is CL_SUCCESS. GoogleTest reports that as a failure, with the caller's file and line.
void check(cl_int code, std::source_location where = std::source_location::current());

/// Owns one reference to an OpenCL object, and converts to its plain handle.
template <class T, cl_int (*Release)(T)>
class Handle {
 public:
  Handle() = default;
  explicit Handle(T adopted) : handle_(adopted) {}
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() { reset(); }

  operator T() const { return handle_; }
  T get() const { return handle_; }
  /// A list of one, as a wait list or a kernel argument needs.
  const T* address() const { return &handle_; }
  /// Where a call may store a new handle.
  T* out() {
    reset();
    return &handle_;
  }
  /// Hands the reference to the caller.
  T release() { return std::exchange(handle_, nullptr); }
  void reset() {
    if (handle_) Release(release());
  }

 private:
  T handle_ = nullptr;
};

using Context = Handle<cl_context, clReleaseContext>;
using Queue = Handle<cl_command_queue, clReleaseCommandQueue>;
using Memory = Handle<cl_mem, clReleaseMemObject>;
using Sampler = Handle<cl_sampler, clReleaseSampler>;
using Program = Handle<cl_program, clReleaseProgram>;
using Kernel = Handle<cl_kernel, clReleaseKernel>;
using Event = Handle<cl_event, clReleaseEvent>;

/// Calls a function whose last parameter receives the error code: `Event(create(clCreateUserEvent, context))`.
auto create(auto function, const auto&... arguments) {
  cl_int code = CL_INVALID_OPERATION;
  auto result = function(arguments..., &code);
  check(code);
  return result;
}

/// The code that such a function gives: `errorOf(clCreateBuffer, context, 0, 0, nullptr)`.
cl_int errorOf(auto function, const auto&... arguments) {
  cl_int code = 1;
  function(arguments..., &code);
  return code;
}

/// A query whose answer is an array: `infoList<cl_device_id>(clGetContextInfo, context, CL_CONTEXT_DEVICES)`.
template <class T>
std::vector<T> infoList(auto query, const auto&... arguments) {
  size_t size = 0;
  check(query(arguments..., 0, nullptr, &size));
  check(size % sizeof(T) == 0 ? CL_SUCCESS : CL_INVALID_ARG_SIZE);
  std::vector<T> values(size / sizeof(T));
  check(query(arguments..., size, values.data(), nullptr));
  return values;
}

/// A query whose answer is exactly one T: `info<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE)`.
template <class T>
T info(auto query, const auto&... arguments) {
  T value{};
  size_t size = 0;
  check(query(arguments..., sizeof value, &value, &size));
  check(size == sizeof value ? CL_SUCCESS : CL_INVALID_ARG_SIZE);
  return value;
}

std::string infoString(auto query, const auto&... arguments) {
  const std::vector<char> text = infoList<char>(query, arguments...);
  return text.empty() ? std::string() : std::string(text.begin(), text.end() - 1);
}

}  // namespace weft::test
