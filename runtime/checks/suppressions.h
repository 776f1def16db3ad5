// The file that WEFT_CHECK_SUPPRESS names. Each line is `KIND [KERNEL [NAME or LINE]]`, with wildcards.
#pragma once

#include "runtime/checks/finding.h"

namespace weft {

/// Reads the file at the first call, and says what is wrong with it.
bool isSuppressed(const Finding& finding);

}  // namespace weft
