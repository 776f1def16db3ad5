// The handlers of each family of instructions, and the steps that come before and after them.
#pragma once

#include "compiler/spirv/reader.h"

namespace weft::compiler::spirv {

void addAnnotations(Handlers& handlers);
void addTypes(Handlers& handlers);
void addConstants(Handlers& handlers);
void addVariables(Handlers& handlers);
void addFunctions(Handlers& handlers);
void addMemory(Handlers& handlers);
void addAtomics(Handlers& handlers);
void addArithmetic(Handlers& handlers);
void addComparisons(Handlers& handlers);
void addConversions(Handlers& handlers);
void addComposites(Handlers& handlers);
void addExtendedInstructions(Handlers& handlers);
void addGroups(Handlers& handlers);
void addImages(Handlers& handlers);
void addPipes(Handlers& handlers);
void addEnqueue(Handlers& handlers);
void addIntel(Handlers& handlers);

/// The function with this id, which is declared when it is first needed.
llvm::Function* functionOf(Reader& reader, Id id);

/// The instructions that declare a function's parameters.
llvm::SmallVector<const Instruction*> parametersOf(Reader& reader, Id function);

/// Names a function or variable as its LinkageAttributes say. Returns whether it is imported.
bool applyLinkage(const Definition& definition, llvm::GlobalObject& global);

/// Makes a kernel of each entry point, once every function has been read.
void addKernels(Reader& reader, bool uniformGroups);

}  // namespace weft::compiler::spirv
