// Puts the text of the source into a module's debug information, for the tools that show lines.
#pragma once

#include <clang/Basic/SourceManager.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {

/// Afterwards line n of a DIFile's source is the line that locations call n, even after a `#line`. Weft's own headers
/// are left out.
void embedSource(llvm::Module& module, const clang::SourceManager& sources);

}  // namespace weft::compiler
