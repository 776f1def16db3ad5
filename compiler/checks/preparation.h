// The steps by which add-checks brings the code into the form that it instruments: one kernel and its subroutines, in
// which every access is a load, a store or an atomic.
#pragma once

#include "compiler/kernel/compilation.h"

namespace weft::compiler::checks {

/// Inlines the program's functions, and the builtins that take pointers. The other builtins stay calls.
void inlineAccesses(Compilation& compilation);
/// Puts the structs that hold pointers into registers, so that it is known where those pointers came from.
void promoteRecords(llvm::Function& function, Optimizer& optimizer);
/// Replaces copies and fills by loads and stores, which keep their metadata.
void expandCopies(llvm::Function& function);

}  // namespace weft::compiler::checks
