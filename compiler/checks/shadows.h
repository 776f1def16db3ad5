// Follows uninitialized bits through the values of one function. They may be copied and computed with, and only a use
// is a finding: a branch, an address, a result in global memory, or an operand of an atomic or a group function.
#pragma once

#include "compiler/checks/emitter.h"
#include "compiler/checks/objects.h"

namespace weft::compiler::checks {

class Shadows {
 public:
  Shadows(Emitter& emitter, const Objects& objects, llvm::ArrayRef<llvm::Instruction*> code, const CodeMode& mode);

  llvm::Value* of(llvm::Value* value);
  void set(const llvm::Value& value, llvm::Value* shadow) { shadows_[&value] = shadow; }

  /// For any instruction but an access: reports its uses. The emitter is before it.
  void checkUses(llvm::Instruction& instruction);
  /// For any instruction but an access. The emitter is behind it, or before it if it is a phi.
  void define(llvm::Instruction& instruction);
  void completePhis();

  /// Reports a use of `value` if the condition holds.
  void reportIf(llvm::Value* condition, llvm::Value* value, CheckSite::Kind kind, llvm::StringRef builtin = "");

 private:
  llvm::Value* ofBinary(llvm::BinaryOperator& operation);
  llvm::Value* ofShuffle(llvm::ShuffleVectorInst& shuffle);
  llvm::Value* ofCall(llvm::CallInst& call);
  llvm::Value* ofMove(llvm::CallInst& call, unsigned moved);
  /// Each element of the result depends on that element of operands of its length, and on all of the others.
  llvm::Value* ofOperands(llvm::Type* result, llvm::iterator_range<llvm::Use*> operands);
  llvm::Value* compute(llvm::Instruction& instruction);
  void checkImageUses(llvm::CallInst& call, llvm::StringRef name);

  Emitter& emitter_;
  llvm::DenseSet<const llvm::Value*> suspects_;  ///< The shadows of all other values are zero.
  llvm::DenseMap<const llvm::Value*, llvm::Value*> shadows_;
  llvm::SmallVector<llvm::PHINode*> phis_;
};

}  // namespace weft::compiler::checks
