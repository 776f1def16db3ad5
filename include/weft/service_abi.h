// What the driver and the lowerings of compiler/services/ agree on.
#pragma once

#include <cstdint>

namespace weft {

/// The kernel that gives a program's variables their first values. It takes no argument, runs as one work-item, and
/// finds the variables zeroed. Program binaries hold this name.
inline constexpr char initializerKernelName[] = "__weft_initialize_variables";

/// The values of a call of printf follow each other with no padding. A list of these, ended by `End`, gives their
/// types, so that a format that does not match them never reads what is not there.
struct PrintfArgument {
  /// `Other` is a value that no conversion takes, such as a struct. It has no bytes.
  enum class Kind : uint8_t { End, Integer, Float, Pointer, Other };

  Kind kind = Kind::End;
  uint8_t elementBytes = 0;
  uint8_t elements = 0;
};

}  // namespace weft
