// The stages that make the code keep its side of weft/kernel_abi.h. Each file says what its stage does.
#pragma once

#include "compiler/kernel/compilation.h"

namespace weft::compiler {

void placeOnStack(Compilation& compilation);
llvm::Error placeInArenas(Compilation& compilation);
void addStopChecks(Compilation& compilation);
void addEntryPoint(Compilation& compilation);

/// The value for a kernel's parameter, from the argument block.
llvm::Value* unpackArgument(llvm::IRBuilderBase& builder, const ArgumentManifest& manifest,
                            const llvm::Argument& parameter, llvm::Value* block, llvm::Value* worker);

}  // namespace weft::compiler
