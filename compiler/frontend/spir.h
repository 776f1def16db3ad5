// The front end for SPIR 1.2, which is the bitcode of LLVM 3.2. LLVM still reads that, and this brings the conventions
// up to date: the names of builtins, the types of samplers and events, and the kernels' metadata.
#pragma once

#include <memory>

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace weft::compiler {

llvm::Expected<std::unique_ptr<llvm::Module>> readSpir(llvm::StringRef bitcode, llvm::LLVMContext& context);

}  // namespace weft::compiler
