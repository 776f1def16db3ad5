#include "benchmarks/harness/grid.h"

#include <algorithm>
#include <stdexcept>

namespace bench {

Grid::Grid(std::initializer_list<int> items) : dimensions_(items.size()) {
  if (items.size() > globalSize_.size()) throw std::invalid_argument("too many grid dimensions");
  std::ranges::copy(items, globalSize_.begin());
}

Grid::Grid(std::initializer_list<int> items, std::initializer_list<int> group) : Grid(items) {
  if (group.size() != items.size()) throw std::invalid_argument("grid dimensions differ");
  std::ranges::copy(group, localSize_.begin());
  for (cl_uint axis = 0; axis < dimensions_; ++axis) {
    const size_t groupCount = divideRoundingUp(globalSize_[axis], localSize_[axis]);
    globalSize_[axis] = groupCount * localSize_[axis];
  }
}

}  // namespace bench
