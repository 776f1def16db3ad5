// Which of headers/vendors/ a program needs. Programs use some of those names for things of their own, so a header is
// included only for one that names its extension too, or that has failed for want of it.
#pragma once

#include <vector>

#include <llvm/ADT/StringRef.h>

namespace weft::compiler {

/// Each is an extension, whose name is that of its header.
std::vector<llvm::StringRef> vendorHeadersNamedIn(llvm::StringRef source);
std::vector<llvm::StringRef> vendorHeadersMissedIn(llvm::StringRef log);

}  // namespace weft::compiler
