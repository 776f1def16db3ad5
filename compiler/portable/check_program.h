#pragma once

#include <llvm/Support/Error.h>

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Finds what would otherwise fail a launch: in code that a kernel reaches, undefined functions and variables,
/// recursion, calls through pointers, inline assembly, and calls that multiply beyond the limit once inlined.
llvm::Error checkProgram(const llvm::Module& module);

}  // namespace weft::compiler
