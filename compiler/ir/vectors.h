// Cutting vectors up and putting them together.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace weft::compiler {

unsigned laneCount(const llvm::Value* vector);
/// Lane l of the result is lane `source(l)` of `a` followed by `b`.
llvm::Value* shuffle(llvm::IRBuilderBase& builder, llvm::Value* a, llvm::Value* b, unsigned count,
                     llvm::function_ref<int(int)> source);
/// Lanes past the vector's end are poison.
llvm::Value* slice(llvm::IRBuilderBase& builder, llvm::Value* vector, unsigned first, unsigned count);
llvm::Value* concatenate(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> vectors);
/// Applies an operation on vectors of `lanes` to a vector of any length.
llvm::Value* inPieces(llvm::IRBuilderBase& builder, llvm::Value* vector, unsigned lanes,
                      llvm::function_ref<llvm::Value*(llvm::Value*)> operation);

}  // namespace weft::compiler
