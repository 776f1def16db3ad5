#pragma once

#include <string_view>

namespace weft {

/// If the use of the API is checked, reports a mistake in a call. Each is reported once.
void reportMisuse(std::string_view call, std::string_view mistake) noexcept;

}  // namespace weft
