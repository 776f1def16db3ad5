#pragma once

#include <compare>
#include <cstdint>

namespace weft {

/// One occurrence of a mistake in a kernel, as numbers. The first of its kind at a site is worded as a Finding.
struct Hit {
  enum class Problem : uint8_t {
    Outside,
    OutsideMember,
    OutsideImage,
    Misaligned,
    Forbidden,
    Race,
    Uninitialized,
    Missed,          ///< `otherItem` did not reach the site, or reached `otherSite` instead.
    OtherArguments,  ///< Than `otherItem` gave.
    Unawaited,
    InvalidEvent,
  };

  /// Hits with the same key are only counted.
  struct Key {
    Problem problem;
    uint32_t site = 0;
    uint32_t caller = 0;
    uint32_t object = 0;
    uint32_t otherSite = 0;
    auto operator<=>(const Key&) const = default;
  };

  Key key;
  uint32_t item = 0;
  int64_t offset = 0;  ///< In the object. An index for a member, and a coordinate for an image.
  uint64_t limit = 0;  ///< Of that index or coordinate.
  uint32_t axis = 0;
  uint32_t otherItem = 0;
  uint64_t otherGroup = 0;
  bool isForEarlierValue = false;  ///< The race is with what the other wrote before it wrote the same value.
  uint64_t group = 0;
  uint64_t count = 0;
};

}  // namespace weft
