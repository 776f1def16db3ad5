// The symbols under which Clang calls builtins, for front ends that are not Clang.
#pragma once

#include <string>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace llvm {
class Type;
}

namespace weft::compiler {

/// A parameter's type, in the notation of the Itanium C++ ABI.
struct MangledType {
  std::string base;  ///< The type, or what it points to, such as "Dv4_f" or "11ocl_sampler".
  bool isPointer = false;
  unsigned space = 0;
  std::string qualifiers;  ///< Of what it points to: "V" for volatile, then "K" for const.

  /// Of a scalar or vector type.
  static MangledType of(const llvm::Type& type, bool isSigned);
  static MangledType named(llvm::StringRef name);

  MangledType pointerIn(unsigned addressSpace, llvm::StringRef pointeeQualifiers = "") const {
    return {base, true, addressSpace, pointeeQualifiers.str()};
  }
};

std::string builtinSymbol(llvm::StringRef name, llvm::ArrayRef<MangledType> parameters);

}  // namespace weft::compiler
