#pragma once

#include <cstddef>

namespace weft {

/// The whole of a file in memory, such as a memfd, or of a deleted one. Other processes see what is written.
class SharedMapping {
 public:
  /// Throws `refusal` if the descriptor is no such file, or is empty or read-only.
  /// The mapping does not need the descriptor to stay open.
  SharedMapping(int descriptor, int refusal);
  SharedMapping(const SharedMapping&) = delete;
  ~SharedMapping();

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }

 private:
  std::byte* data_;
  size_t size_;
};

}  // namespace weft
