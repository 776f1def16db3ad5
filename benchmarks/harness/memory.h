// Typed, copyable references to device memory. The Device that made the memory owns it.
#pragma once

#include "benchmarks/harness/opencl.h"

namespace bench {

template <typename T>
struct Buffer {
  cl_mem memory;
  size_t count;

  size_t bytes() const { return count * sizeof(T); }
};

/// A 2D RGBA image. Channels are either uint8_t, normalized to [0, 1], or float.
template <typename Channel>
struct Image {
  static constexpr int channels = 4;

  cl_mem memory;
  size_t width;
  size_t height;

  size_t channelCount() const { return width * height * channels; }
};

/// The argument for a kernel's __local pointer parameter.
template <typename T>
struct LocalArray {
  size_t count;
};

}  // namespace bench
