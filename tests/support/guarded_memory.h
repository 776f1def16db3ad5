#pragma once

#include <cstddef>
#include <span>

namespace weft::test {

/// Host memory that begins or ends at a page that cannot be touched, so that an access beyond that edge faults.
class GuardedMemory {
 public:
  enum class Edge { Start, End };

  explicit GuardedMemory(size_t size, Edge edge = Edge::End);
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;
  ~GuardedMemory();

  std::byte* data() const { return data_; }
  /// Whether the rest of the page at the other edge still holds the pattern that it was given.
  bool isSlackUntouched() const;

 private:
  std::span<std::byte> mapping_, slack_;
  std::byte* data_;
};

}  // namespace weft::test
