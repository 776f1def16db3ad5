// Calls of the builtin library, as Clang would make them.
#pragma once

#include "compiler/portable/builtin_symbol.h"
#include "compiler/spirv/reader.h"

namespace weft::compiler::spirv {

struct Argument {
  llvm::Value* value;
  MangledType type;
};

/// SPIR-V's integers have no sign, so each use states it. A boolean becomes an int.
Argument asArgument(Reader& reader, llvm::Value* value, bool isSigned);

/// A number of any width, as a uint.
Argument asUint(Reader& reader, llvm::Value* value);
/// A number of any width, as a size_t.
Argument asSize(Reader& reader, llvm::Value* value);

/// An operand of the current instruction, of any type. `qualifiers` are those of what it may point to.
Argument operandArgument(Reader& reader, size_t index, bool isSigned, llvm::StringRef qualifiers = "");

/// A pointer operand, cast to the generic address space.
llvm::Value* genericOperand(Reader& reader, size_t index);

/// Whether an operand is the scope of a work-group. The only other that can execute together is a sub-group.
bool isOfWorkGroup(Reader& reader, size_t scope);

MangledType mangledImage(const Type& image);

/// What a builtin's name ends in for an spv::FPRoundingMode, such as "_rtz".
const char* roundingSuffix(uint32_t mode);

/// A boolean result is taken from the int that the builtin returns.
llvm::Value* callBuiltin(Reader& reader, const llvm::Twine& name, llvm::Type* result,
                         llvm::ArrayRef<Argument> arguments);

/// Calls a function whose name is not mangled.
llvm::Value* callSymbol(Reader& reader, const llvm::Twine& symbol, llvm::Type* result,
                        llvm::ArrayRef<llvm::Value*> values);

}  // namespace weft::compiler::spirv
