// The file of a trace. It is whole JSON between any two writes, and any number of processes may add to it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// What stands before each event.
inline constexpr std::string_view eventSeparator = ",\n";

/// Returns why the events could not be added. A file that is neither empty nor a trace of Weft's is left as it is.
std::optional<std::string> appendToTrace(const std::string& path, std::string events);

}  // namespace weft
