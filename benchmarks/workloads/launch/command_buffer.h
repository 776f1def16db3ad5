// The part of cl_khr_command_buffer that records and replays kernels. It is declared here because
// the signatures in older OpenCL headers are obsolete.
#pragma once

#include <optional>

#include "benchmarks/harness/device.h"

namespace bench {

class CommandBuffer {
 public:
  /// Throws Unsupported unless the device has the extension, in version 0.9.5 or later.
  explicit CommandBuffer(const Device& device);
  ~CommandBuffer();
  CommandBuffer(const CommandBuffer&) = delete;
  CommandBuffer& operator=(const CommandBuffer&) = delete;

  /// Records `kernel`, with its present arguments, to run after the command recorded before it.
  void record(const Kernel& kernel, const Grid& grid);
  void finalize() const;
  void enqueue() const;

 private:
  using Handle = struct _cl_command_buffer_khr*;
  using SyncPoint = cl_uint;

  Handle (*create_)(cl_uint, const cl_command_queue*, const cl_properties*, cl_int*);
  cl_int (*record_)(Handle, cl_command_queue, const cl_properties*, cl_kernel, cl_uint, const size_t*, const size_t*,
                    const size_t*, cl_uint, const SyncPoint*, SyncPoint*, void*);
  cl_int (*finalize_)(Handle);
  cl_int (*enqueue_)(cl_uint, cl_command_queue*, Handle, cl_uint, const cl_event*, cl_event*);
  cl_int (*release_)(Handle);

  Handle handle_;
  std::optional<SyncPoint> lastCommand_;
};

}  // namespace bench
