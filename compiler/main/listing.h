#pragma once

#include "weft/protocol.h"

namespace weft::compiler {

/// Compiles the variant once more, as the tool would. If that fails, the report says why.
Listing listingOf(const CodeRequest& request);

}  // namespace weft::compiler
