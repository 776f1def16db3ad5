#pragma once

#include <vector>

#include <llvm/ADT/StringRef.h>

namespace weft::compiler {

/// weftc on the command line. Returns the exit status.
int runTool(const std::vector<llvm::StringRef>& words);

}  // namespace weft::compiler
