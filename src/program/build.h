#pragma once

#include "weft/protocol.h"

namespace weft {

/// What the table of features offers to programs.
Language deviceLanguage();

}  // namespace weft
