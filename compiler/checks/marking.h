// The parts of mark-source. Each works on one of the program's functions.
#pragma once

#include <llvm/IR/Function.h>

namespace weft::compiler::checks {

/// Marks the private variables, and puts those whose address is not taken into registers.
void markPrivateVariables(llvm::Function& function);
/// Marks the uses of local, global and constant variables in the whole module.
void markSharedVariables(llvm::Module& module);
/// Marks barriers, fences, group functions and asynchronous copies.
void markGroupCalls(llvm::Function& function);
/// Makes an access to some components of a vector touch only those.
void splitComponentAccesses(llvm::Function& function);

}  // namespace weft::compiler::checks
