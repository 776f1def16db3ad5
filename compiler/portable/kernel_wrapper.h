#pragma once

#include <llvm/IR/Function.h>

namespace weft::compiler {

/// Makes a kernel that only calls `body`, as Clang does. Where `types` has a pointer and the body has not, the body
/// receives what it points to; if that is private memory, it is the kernel's own copy of a value.
llvm::Function* wrapInKernel(llvm::Function& body, llvm::StringRef name, llvm::ArrayRef<llvm::Type*> types);

}  // namespace weft::compiler
