// Keeps the line tables of a program that was built with -g valid in the functions that the compiler makes.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {

/// What the front end calls source that came as a string.
inline constexpr char unnamedSource[] = "<source>";

/// A module flag: some unit was built with -g itself. Otherwise lines are only for a tool, and change no code.
inline constexpr char debuggerFlag[] = "weft-for-debugger";

inline bool isForDebugger(const llvm::Module& module) { return module.getModuleFlag(debuggerFlag) != nullptr; }

/// For a function whose instructions carry the locations of the functions that they were copied from. Describes it as
/// one into which those were inlined. Does nothing if there are no locations.
void adoptSourceLines(llvm::Function& function);

/// Calls `replacement` once for each file that the module's debug information names.
void replaceSourceFiles(llvm::Module& module, llvm::function_ref<llvm::DIFile*(llvm::DIFile&)> replacement);

}  // namespace weft::compiler
