#pragma once

#include <cstdint>

namespace weft {

/// Among an argument's type qualifiers. They were worked out from the code, and need not be those of its source.
inline constexpr uint64_t inferredQualifiers = uint64_t{1} << 63;

}  // namespace weft
