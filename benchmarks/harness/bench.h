// What a workload works with: a Device that also takes measurements, and that puts its memory back
// into a known state before every timed iteration.
#pragma once

#include <cstring>
#include <functional>
#include <utility>
#include <vector>

#include "benchmarks/harness/device.h"

namespace bench {

/// Fills outputs before they are computed. It makes a NaN of every float and double.
inline constexpr unsigned char poisonByte = 0xff;

class Bench : public Device {
 public:
  /// Sampling goes on for `samplingSeconds`, or longer if that gives too few samples.
  Bench(const Driver& driver, double samplingSeconds) : Device(driver), samplingSeconds_(samplingSeconds) {}

  /// Memory that kernels only read.
  template <typename T>
  Buffer<T> input(const std::vector<T>& contents) {
    return createBuffer(CL_MEM_READ_ONLY, contents.size(), contents.data());
  }
  template <typename Channel>
  Image<Channel> inputImage(size_t width, size_t height, const std::vector<Channel>& contents) {
    return createImage(CL_MEM_READ_ONLY, width, height, contents.data());
  }

  /// Memory that kernels update. Every iteration finds `contents` in it.
  template <typename T>
  Buffer<T> inOut(std::vector<T> contents) {
    const Buffer<T> buffer = createBuffer<T>(CL_MEM_READ_WRITE, contents.size());
    beforeEachIteration(
        [this, buffer, contents = std::move(contents)] { overwrite(buffer.memory, buffer.bytes(), contents.data()); });
    return buffer;
  }

  /// Memory for results, final or intermediate. Every iteration finds poison in it.
  template <typename T>
  Buffer<T> output(size_t count) {
    const Buffer<T> buffer = createBuffer<T>(CL_MEM_READ_WRITE, count);
    beforeEachIteration([this, buffer] { overwrite(buffer.memory, buffer.bytes(), nullptr); });
    return buffer;
  }
  template <typename Channel>
  Image<Channel> outputImage(size_t width, size_t height) {
    const Image<Channel> image = createImage<Channel>(CL_MEM_READ_WRITE, width, height);
    beforeEachIteration([this, image] {
      poisonImage(image.memory, image.width, image.height, image.channelCount() * sizeof(Channel));
    });
    return image;
  }

  /// The same for results in host memory, which must outlive the call of time().
  template <typename T>
  void poisonBeforeEachIteration(std::vector<T>& results) {
    beforeEachIteration([&results] { std::memset(results.data(), poisonByte, results.size() * sizeof(T)); });
  }

  /// Warms up, then samples the wall-clock time of `iteration` and a clFinish after it. Memory is
  /// left as the last timed iteration wrote it, for the workload to verify.
  void time(const std::function<void()>& iteration);

  /// Samples what `measure` returns, without warming up.
  void sample(const std::function<double()>& measure);

  const std::vector<double>& samples() const { return samples_; }

 private:
  void beforeEachIteration(std::function<void()> step) { preparations_.push_back(std::move(step)); }
  /// Writes `contents`, or poison if that is null.
  void overwrite(cl_mem buffer, size_t bytes, const void* contents) const;
  void poisonImage(cl_mem image, size_t width, size_t height, size_t bytes) const;
  double timeOnce(const std::function<void()>& iteration) const;

  double samplingSeconds_;
  std::vector<std::function<void()>> preparations_;
  std::vector<double> samples_;
};

}  // namespace bench
