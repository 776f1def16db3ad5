// SPIR-V has no `const`, and most producers mark no parameter as NoWrite. Only the code tells what a kernel leaves
// alone.
#pragma once

#include <llvm/IR/Value.h>

namespace weft::compiler::spirv {

/// Whether it is certain that nothing is written through this pointer, or through any that is made from it.
bool isOnlyRead(const llvm::Value& pointer);

}  // namespace weft::compiler::spirv
