// Lowers what a program asks of the driver, rather than of the builtin library, to plain code, primitives and calls of
// __weft_host_ functions.
#pragma once

#include <cstdint>

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Whether `name` is a function that a program may leave undefined because lowerProgramServices replaces its calls.
bool isProgramService(llvm::StringRef name);

/// For the front end, once a module is complete and before its manifest is written. Adds the kernel that gives the
/// program's variables their first values, unless those are all zero, and returns Manifest::variableBytes.
uint64_t prepareProgramVariables(llvm::Module& module);

/// For the kernel compiler. The module has all its variables, and the bodies of the functions that the kernel reaches.
void lowerProgramServices(llvm::Module& module);

}  // namespace weft::compiler
