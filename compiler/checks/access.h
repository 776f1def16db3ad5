#pragma once

#include <llvm/IR/Instructions.h>

#include "compiler/checks/markers.h"

namespace weft::compiler::checks {

/// A load, a store or an atomic update.
struct Access {
  llvm::Instruction* instruction;
  llvm::Value* pointer;
  llvm::Type* type;
  llvm::Value* stored;  ///< Null for a load.

  static std::optional<Access> of(llvm::Instruction& each) {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&each)) return {{load, load->getPointerOperand(), load->getType()}};
    if (!llvm::isa<llvm::StoreInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(each)) return std::nullopt;
    const bool isStore = llvm::isa<llvm::StoreInst>(each);
    llvm::Value* stored = each.getOperand(isStore ? 0 : each.getNumOperands() - 1);
    return {{&each, each.getOperand(isStore), stored->getType(), stored}};
  }

  bool reads() const { return !llvm::isa<llvm::StoreInst>(instruction); }
  bool writes() const { return stored != nullptr; }
  /// A pointer that is stored, and not just copied.
  bool storesPointer() const {
    return stored && stored->getType()->isPointerTy() && !llvm::isa<llvm::LoadInst>(stored);
  }
  uint64_t bytes() const { return instruction->getDataLayout().getTypeStoreSize(type); }
  uint64_t alignment() const {
    if (instruction->isAtomic()) return bytes();
    return numberOn(*instruction, alignmentMetadata).value_or(llvm::getLoadStoreAlignment(instruction).value());
  }
};

}  // namespace weft::compiler::checks
