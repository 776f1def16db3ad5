#pragma once

#include <string_view>

namespace weft {

/// The function that the dispatch table has a slot of this name for, or null.
void* findDispatchedFunction(std::string_view name);

}  // namespace weft
