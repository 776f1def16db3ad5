#pragma once

#include <llvm/ADT/StringRef.h>

namespace weft::compiler {

/// Whether the builtin with this symbol is known to do the same wherever work-groups begin and end.
bool isBlindToGroups(llvm::StringRef symbol);

}  // namespace weft::compiler
