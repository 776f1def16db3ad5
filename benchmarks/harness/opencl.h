// Error checking and ownership for the OpenCL C API.
#pragma once

#include <CL/cl.h>

#include <memory>
#include <source_location>
#include <string>
#include <type_traits>

namespace bench {

/// Throws std::runtime_error, naming the caller, unless `status` is CL_SUCCESS.
void check(cl_int status, std::source_location where = std::source_location::current());

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};

template <typename Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<release>>;

using OwnedContext = Owned<cl_context, clReleaseContext>;
using OwnedEvent = Owned<cl_event, clReleaseEvent>;
using OwnedKernel = Owned<cl_kernel, clReleaseKernel>;
using OwnedMemory = Owned<cl_mem, clReleaseMemObject>;
using OwnedProgram = Owned<cl_program, clReleaseProgram>;
using OwnedQueue = Owned<cl_command_queue, clReleaseCommandQueue>;

/// Returns the string that `getInfo`, a clGet*Info function, gives for the leading `arguments`.
std::string infoString(auto getInfo, auto... arguments) {
  size_t size = 0;
  check(getInfo(arguments..., 0, nullptr, &size));
  std::string text(size, '\0');
  check(getInfo(arguments..., size, text.data(), nullptr));
  return text.substr(0, text.find('\0'));
}

}  // namespace bench
