// A context and an in-order queue on the driver under test, with the calls that workloads share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "benchmarks/harness/driver.h"
#include "benchmarks/harness/grid.h"
#include "benchmarks/harness/kernel.h"
#include "benchmarks/harness/memory.h"
#include "benchmarks/harness/opencl.h"

namespace bench {

class Device {
 public:
  explicit Device(const Driver& driver);

  const Driver& driver() const { return driver_; }
  cl_command_queue queue() const { return queue_.get(); }
  OwnedQueue createQueue(cl_command_queue_properties properties = 0) const;

  /// Builds the embedded .cl file of that name. On failure, throws with the build log.
  OwnedProgram build(std::string_view file, const std::string& options = "") const;

  /// Copies `contents` into the new memory unless it is null.
  template <typename T>
  Buffer<T> createBuffer(cl_mem_flags flags, size_t count, const T* contents = nullptr) {
    return {createBufferMemory(flags, count * sizeof(T), contents), count};
  }
  template <typename Channel>
  Image<Channel> createImage(cl_mem_flags flags, size_t width, size_t height, const Channel* contents = nullptr) {
    static_assert(std::is_same_v<Channel, uint8_t> || std::is_same_v<Channel, float>);
    const cl_channel_type type = std::is_same_v<Channel, float> ? CL_FLOAT : CL_UNORM_INT8;
    return {createImageMemory(flags, type, width, height, contents), width, height};
  }

  /// Enqueues `kernel` with the arguments that it already has.
  void enqueue(const Kernel& kernel, const Grid& grid) const;
  void launch(const Kernel& kernel, const Grid& grid, const auto&... arguments) const {
    kernel.setArguments(arguments...);
    enqueue(kernel, grid);
  }
  /// Enqueues a fill of `buffer` with `value`.
  template <typename T>
  void fill(const Buffer<T>& buffer, std::type_identity_t<T> value) const {
    check(clEnqueueFillBuffer(queue(), buffer.memory, &value, sizeof(T), 0, buffer.bytes(), 0, nullptr, nullptr));
  }
  void finish() const;

  template <typename T>
  std::vector<T> read(const Buffer<T>& buffer) const {
    std::vector<T> contents(buffer.count);
    readBuffer(buffer.memory, buffer.bytes(), contents.data());
    return contents;
  }
  template <typename Channel>
  std::vector<Channel> read(const Image<Channel>& image) const {
    std::vector<Channel> contents(image.channelCount());
    readImage(image.memory, image.width, image.height, contents.data());
    return contents;
  }

 private:
  cl_mem createBufferMemory(cl_mem_flags flags, size_t bytes, const void* contents);
  cl_mem createImageMemory(cl_mem_flags flags, cl_channel_type type, size_t width, size_t height, const void* contents);
  void readBuffer(cl_mem buffer, size_t bytes, void* contents) const;
  void readImage(cl_mem image, size_t width, size_t height, void* contents) const;

  Driver driver_;
  OwnedContext context_;
  OwnedQueue queue_;
  std::vector<OwnedMemory> memory_;
};

}  // namespace bench
