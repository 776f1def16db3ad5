// For WEFT_CHECK=api: finds the objects that are used after their release, and those that are never released.
#pragma once

namespace weft {

/// Call it once, before the application gets its first object.
void watchHandles();

}  // namespace weft
