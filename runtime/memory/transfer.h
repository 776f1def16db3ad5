// The commands that move bytes: between any two of host memory, buffers and images, in one to three dimensions.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "runtime/commands/command.h"
#include "runtime/memory/memory.h"

namespace weft {

/// The size of a box of bytes. A linear range is one row.
struct Extent {
  size_t rowBytes = 0;
  size_t rows = 1;
  size_t slices = 1;

  size_t bytes() const { return rowBytes * rows * slices; }
};

/// Where a box of bytes lies.
struct Place {
  Ref<Memory> owner;  ///< Null for the application's memory.
  std::byte* data = nullptr;
  size_t rowPitch = 0;
  size_t slicePitch = 0;

  static Place onHost(const void* pointer, size_t rowPitch = 0, size_t slicePitch = 0) {
    return {nullptr, static_cast<std::byte*>(const_cast<void*>(pointer)), rowPitch, slicePitch};
  }
};

struct Copy {
  Place from;
  Place to;
  Extent extent;

  void run(Execution& execution) const;
  void runOn(Device& device) const;
  bool isBrief() const;
  /// Whether any byte is both read and written.
  bool overlaps() const;
};

class Fill {
 public:
  static constexpr size_t maxPatternBytes = 128;

  /// The size of the pattern divides that of a row.
  Fill(Place to, Extent extent, std::span<const std::byte> pattern);

  void run(Execution& execution) const;
  bool isBrief() const;

 private:
  Place to_;
  Extent extent_;
  size_t patternBytes_;
  std::array<std::byte, maxPatternBytes> pattern_;
};

}  // namespace weft
