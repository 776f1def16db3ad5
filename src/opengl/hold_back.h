#pragma once

#include "runtime/commands/event.h"

namespace weft::gl {

/// Keeps the calling thread from drawing until the release has ended.
void holdBackDrawing(Event& release) noexcept;

}  // namespace weft::gl
