// The builder with which checks are put between the instructions of one function.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "compiler/checks/sites.h"
#include "compiler/checks/subroutine_signatures.h"

namespace weft::compiler::checks {

class Emitter : public llvm::IRBuilder<> {
 public:
  Emitter(llvm::Function& function, Sites& sites);

  llvm::Function& function() const { return function_; }
  /// Null in the kernel.
  const Signature* signature() const { return signature_ ? &*signature_ : nullptr; }

  /// The checks that follow are those of this instruction, and go before it.
  void visit(llvm::Instruction& instruction);
  /// Goes on behind the instruction that is visited.
  void pass();
  /// Lets `body` build code at the start of the function.
  template <std::invocable Body>
  auto atEntry(Body body) {
    const InsertPointGuard guard(*this);
    SetInsertPoint(prologueEnd_);
    return body();
  }

  void ifThen(llvm::Value* condition, llvm::function_ref<void()> body) { branch(condition, body, false); }
  void ifRarely(llvm::Value* condition, llvm::function_ref<void()> body) { branch(condition, body, true); }
  /// What `body` gives, or else zero.
  llvm::Value* valueIf(llvm::Value* condition, llvm::function_ref<llvm::Value*()> body) {
    return choose(condition, body, false);
  }
  /// What `body` gives, or else true.
  llvm::Value* trueUnlessRarely(llvm::Value* condition, llvm::function_ref<llvm::Value*()> body) {
    return choose(condition, body, true);
  }
  /// Runs the body for each number below `count`.
  void repeat(uint64_t count, llvm::function_ref<void(llvm::Value*)> body);

  llvm::PointerType* sharedPointerType();
  llvm::Value* loadShadow(llvm::Type* type, llvm::Value* address, uint64_t alignment = 8);
  void storeShadow(llvm::Value* value, llvm::Value* address, uint64_t alignment = 8);
  /// A member of a record that does not change while a group runs.
  llvm::Value* field(llvm::Value* record, uint64_t offset, llvm::Type* type = nullptr);
  /// The same of the CheckState.
  llvm::Value* stateField(uint64_t offset, llvm::Type* type = nullptr);
  llvm::Value* state();
  /// The local linear id, and the size of the group.
  llvm::Value* item();
  llvm::Value* itemCount();
  /// What the work-item keeps of this kind, as a 64-bit variable that begins as the caller's, or as `initial`.
  llvm::AllocaInst* variable(Ambient ambient, llvm::function_ref<llvm::Value*()> initial = nullptr);
  llvm::Value* read(Ambient ambient) { return CreateLoad(getInt64Ty(), variable(ambient)); }

  /// A site at the instruction that is visited.
  uint32_t addSite(CheckSite site) { return sites_.add(*visited_, std::move(site)); }
  /// Calls `__weft_check_NAME(state, site, caller, item, arguments...)`, whose arguments all have 64 bits.
  llvm::CallInst* callDriver(llvm::StringRef name, llvm::Type* result, llvm::Value* site,
                             llvm::ArrayRef<llvm::Value*> arguments);
  /// If the condition holds, reports the site with the three numbers that `details` gives.
  void reportIf(llvm::Value* condition, const CheckSite& site,
                llvm::function_ref<std::array<llvm::Value*, 3>()> details);

 private:
  void branch(llvm::Value* condition, llvm::function_ref<void()> body, bool isRare);
  llvm::Value* choose(llvm::Value* condition, llvm::function_ref<llvm::Value*()> body, bool isRare);
  void moveTo(llvm::Instruction* place);

  llvm::Function& function_;
  Sites& sites_;
  std::optional<Signature> signature_;
  llvm::Instruction* prologueEnd_;
  llvm::Instruction* visited_ = nullptr;
  llvm::Value* state_ = nullptr;
  llvm::Value* item_ = nullptr;
  llvm::SmallDenseMap<uint64_t, llvm::Value*> stateFields_;
  std::array<llvm::AllocaInst*, static_cast<size_t>(Ambient::Count)> variables_{};
};

}  // namespace weft::compiler::checks
