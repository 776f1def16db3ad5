// A gather from a small table is slower than holding the table in registers and permuting them.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "compiler/target/target_info.h"

namespace weft::compiler {

/// The elements, of up to four bytes, at each of the `offsets`, which are multiples of their size.
llvm::Value* lookUp(llvm::IRBuilderBase& builder, const TargetInfo& target, llvm::Value* table, uint64_t bytes,
                    llvm::Value* offsets, llvm::Type* element);

/// The same for elements of any size in a vector, on a target that looks up bytes.
llvm::Value* lookUpInVector(llvm::IRBuilderBase& builder, const TargetInfo& target, llvm::Value* table,
                            llvm::Value* offsets);

}  // namespace weft::compiler
