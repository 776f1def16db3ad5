// The shape of an instruction's result, given those of its operands.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Instruction.h>

#include "compiler/analysis/shape.h"

namespace weft::compiler {

/// For instructions that neither touch memory nor are phis. `width` is the number of lanes; if it is 0, the result
/// holds for any number of lanes from any first one.
Shape shapeOfResult(const llvm::Instruction& instruction, unsigned width,
                    llvm::function_ref<Shape(const llvm::Value*)> shapeOf);

}  // namespace weft::compiler
