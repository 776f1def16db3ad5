#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Instructions.h>

namespace weft::compiler::checks {

/// The loads in `code` that these values are computed from, also by way of private variables. What only the address of
/// an access or the operand of an atomic depends on is left out.
llvm::DenseSet<const llvm::Value*> loadsFeeding(llvm::SmallVector<const llvm::Value*> values,
                                                llvm::ArrayRef<llvm::Instruction*> code);

}  // namespace weft::compiler::checks
