// The two stages of WEFT_CHECK. Without it they do nothing. docs/checking.md explains the checks.
#pragma once

#include "compiler/kernel/compilation.h"

namespace weft::compiler {

void markSource(Compilation& compilation);
void addChecks(Compilation& compilation);

}  // namespace weft::compiler
