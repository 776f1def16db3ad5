#pragma once

#include <memory>
#include <string>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace weft::compiler {

/// Joins objects and libraries, given as bitcode. A name that two of them define is an error.
llvm::Expected<std::unique_ptr<llvm::Module>> linkModules(llvm::ArrayRef<std::string> bitcodes,
                                                          llvm::LLVMContext& context);

}  // namespace weft::compiler
