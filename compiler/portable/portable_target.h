// The machine that portable IR is written for: Clang's spir64.
#pragma once

#include <llvm/IR/Module.h>

namespace weft::compiler {

/// Clang moves a kernel's body into a function with this prefix, which is what other kernels call.
inline constexpr llvm::StringRef kernelBodyPrefix = "__clang_ocl_kern_imp_";

inline void setPortableTarget(llvm::Module& module) {
  const llvm::Triple triple("spir64-unknown-unknown");
  module.setTargetTriple(triple);
  module.setDataLayout(triple.computeDataLayout());
}

}  // namespace weft::compiler
