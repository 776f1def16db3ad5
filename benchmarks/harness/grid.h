// The global and local sizes of a kernel launch.
#pragma once

#include <array>
#include <initializer_list>

#include "benchmarks/harness/opencl.h"

namespace bench {

constexpr int divideRoundingUp(int count, int divisor) { return (count + divisor - 1) / divisor; }

class Grid {
 public:
  /// Exactly `items` work-items, with a NULL local size.
  explicit Grid(std::initializer_list<int> items);
  /// As many work-groups of size `group` as it takes to cover `items`.
  Grid(std::initializer_list<int> items, std::initializer_list<int> group);

  cl_uint dimensions() const { return dimensions_; }
  const size_t* globalSize() const { return globalSize_.data(); }
  const size_t* localSize() const { return localSize_[0] == 0 ? nullptr : localSize_.data(); }

 private:
  cl_uint dimensions_;
  std::array<size_t, 3> globalSize_{};
  std::array<size_t, 3> localSize_{};
};

}  // namespace bench
