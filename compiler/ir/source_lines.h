// Keeps the line tables of a program that was built with -g valid in the functions that the compiler makes.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {

/// For a function whose instructions carry the locations of the functions that they were copied from. Describes it as
/// one into which those were inlined. Does nothing if there are no locations.
void adoptSourceLines(llvm::Function& function);

/// Calls `replacement` once for each file that the module's debug information names.
void replaceSourceFiles(llvm::Module& module, llvm::function_ref<llvm::DIFile*(llvm::DIFile&)> replacement);

}  // namespace weft::compiler
