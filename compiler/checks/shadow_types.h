// A value's shadow has a set bit for each of its bits that depends on memory that nobody wrote.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace weft::compiler::checks {

/// The type with the same layout, made of integers.
llvm::Type* shadowTypeOf(llvm::Type* type);

/// The bits of a value, in its shadow's type.
llvm::Value* bitsOf(llvm::IRBuilderBase& builder, llvm::Value* value);
/// These take shadows of any type.
llvm::Value* anyBit(llvm::IRBuilderBase& builder, llvm::Value* shadow);
llvm::Value* difference(llvm::IRBuilderBase& builder, llvm::Value* first, llvm::Value* second);
llvm::Value* inverted(llvm::IRBuilderBase& builder, llvm::Value* shadow);
/// A shadow whose bits are all set if `condition` holds, which is one truth value or one for each element.
llvm::Value* spread(llvm::IRBuilderBase& builder, llvm::Value* condition, llvm::Type* type);

// These leave out what constants decide.
llvm::Value* either(llvm::IRBuilderBase& builder, llvm::Value* first, llvm::Value* second);
llvm::Value* both(llvm::IRBuilderBase& builder, llvm::Value* first, llvm::Value* second);

inline bool isZero(const llvm::Value* value) {
  const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
  return constant && constant->isNullValue();
}

}  // namespace weft::compiler::checks
