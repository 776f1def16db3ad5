#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace weft {

/// The functions that checked code calls, by name.
std::vector<std::pair<std::string_view, const void*>> checkSymbols();

}  // namespace weft
