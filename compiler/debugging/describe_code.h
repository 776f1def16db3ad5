// Makes the DebugInfo of a kernel's object file, so that the driver needs no reader of DWARF.
#pragma once

#include <llvm/IR/Module.h>

#include "weft/debug_info.h"
#include "weft/launch_facts.h"

namespace weft::compiler {

/// For a module that has been through all stages. Gives its files the names that users are to see.
DebugInfo prepareDebugInfo(llvm::Module& module, llvm::StringRef kernel);

/// Once the object is made and its stack is known. Adds the stacks of fibers to the scratch memory.
llvm::Error completeDebugInfo(llvm::StringRef object, DebugInfo& debug, CodeInfo& info);

}  // namespace weft::compiler
