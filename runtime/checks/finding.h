// A mistake that WEFT_CHECK has found, and how it reaches the user. docs/checking.md gives the formats.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/size3.h"
#include "weft/check_table.h"

namespace weft {

struct Finding {
  enum class Kind : uint8_t { OutOfBounds, Race, Uninitialized, DivergentBarrier, Misuse };
  static constexpr const char* kindNames[] = {"out-of-bounds", "race", "uninitialized", "divergent-barrier", "misuse"};

  /// One side of a finding: who did what, and where.
  struct Party {
    std::string action;
    std::vector<SourceFrame> frames;  ///< The place, and then its callers.
    std::optional<Size3> globalId, localId, groupId;

    uint32_t line() const { return frames.empty() ? 0 : frames.front().line; }
  };

  Kind kind = Kind::Misuse;
  std::string message;
  std::string kernel;
  std::string object;
  /// Tells apart the findings that agree in their kind, kernel, object and lines.
  std::string variety;
  std::optional<int64_t> index;
  std::optional<uint64_t> size;  ///< In the same elements as the index.
  Party party;
  std::optional<Party> other;
  uint64_t count = 1;

  const char* kindName() const { return kindNames[static_cast<size_t>(kind)]; }
  /// Equal for findings that are reported as one.
  std::string key() const;
};

/// Prints and logs the finding, unless one with its key has been, or it is suppressed.
void report(const Finding& finding) noexcept;

/// Several lines for a person to read.
std::string textOf(const Finding& finding);
/// One line.
std::string jsonOf(const Finding& finding);

}  // namespace weft
