#pragma once

#include "weft/protocol.h"

namespace weft {

/// What the table of features offers to programs.
Language deviceLanguage();

/// An application's build options, with those that the settings add.
std::string withAddedOptions(const std::string& options);

}  // namespace weft
