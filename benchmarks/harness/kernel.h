// A kernel and its arguments.
#pragma once

#include <string>
#include <type_traits>

#include "benchmarks/harness/memory.h"
#include "benchmarks/harness/opencl.h"

namespace bench {

class Kernel {
 public:
  Kernel(const OwnedProgram& program, const std::string& name);

  cl_kernel get() const { return kernel_.get(); }

  /// Sets all arguments, in order. Scalars must have the exact type that the kernel declares.
  void setArguments(const auto&... arguments) const {
    [[maybe_unused]] cl_uint index = 0;
    (set(index++, arguments), ...);
  }

 private:
  template <typename T>
  void set(cl_uint index, const T& value) const {
    static_assert(std::is_trivially_copyable_v<T>);
    setBytes(index, sizeof(T), &value);
  }
  template <typename T>
  void set(cl_uint index, const Buffer<T>& buffer) const {
    setBytes(index, sizeof(cl_mem), &buffer.memory);
  }
  template <typename T>
  void set(cl_uint index, const Image<T>& image) const {
    setBytes(index, sizeof(cl_mem), &image.memory);
  }
  template <typename T>
  void set(cl_uint index, const LocalArray<T>& array) const {
    setBytes(index, array.count * sizeof(T), nullptr);
  }
  void setBytes(cl_uint index, size_t size, const void* value) const;

  OwnedKernel kernel_;
};

}  // namespace bench
