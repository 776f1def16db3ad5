// The front end for SPIR-V. It yields the IR that Clang would, so that a kernel is as fast from either.
#pragma once

#include <memory>

#include <llvm/Support/Error.h>

#include "compiler/frontend/options.h"
#include "weft/protocol.h"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace weft::compiler {

/// Checks the operands and types that translating relies on. The rest, such as dominance, is for LLVM's verifier.
llvm::Expected<std::unique_ptr<llvm::Module>> readSpirv(const IlRequest& request, const BuildOptions& options,
                                                        llvm::LLVMContext& context);

}  // namespace weft::compiler
