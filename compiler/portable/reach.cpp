#include "compiler/portable/reach.h"

#include <llvm/IR/InstIterator.h>

namespace weft::compiler {

std::vector<const llvm::Function*> kernelsOf(const llvm::Module& module) {
  std::vector<const llvm::Function*> kernels;
  for (const llvm::Function& function : module)
    if (function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !function.isDeclaration())
      kernels.push_back(&function);
  return kernels;
}

Reach::Globals Reach::from(llvm::ArrayRef<const llvm::Function*> roots) {
  Globals reached(roots.begin(), roots.end());
  for (size_t next = 0; next < reached.size(); ++next) reached.insert_range(mentionedBy(*reached[next]));
  return reached;
}

const Reach::Globals& Reach::mentionedBy(const llvm::GlobalObject& global) {
  const auto [entry, isNew] = mentions.try_emplace(&global);
  if (!isNew) return entry->second;

  llvm::SmallSetVector<const llvm::Constant*, 16> constants;
  const auto addOperands = [&](const llvm::User& user) {
    for (const llvm::Value* operand : user.operands())
      if (llvm::isa<llvm::Constant>(operand) && !llvm::isa<llvm::ConstantData>(operand))
        constants.insert(llvm::cast<llvm::Constant>(operand));
  };
  addOperands(global);
  if (const auto* function = llvm::dyn_cast<llvm::Function>(&global))
    for (const llvm::Instruction& instruction : llvm::instructions(*function)) addOperands(instruction);
  for (size_t next = 0; next < constants.size(); ++next) {
    if (const auto* mentioned = llvm::dyn_cast<llvm::GlobalObject>(constants[next]))
      entry->second.insert(mentioned);
    else
      addOperands(*constants[next]);
  }
  return entry->second;
}

}  // namespace weft::compiler
