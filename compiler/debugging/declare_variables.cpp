// Lets a debugger find every variable of a kernel that runs on fibers. DWARF would give a local or program variable a
// fixed address, which it does not have here. So each function that can name one keeps a pointer to it, which the later
// stages lower like any other use. The work-item's ids are declared in the same way.

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/debugging/debugging.h"
#include "compiler/debugging/fiber_calls.h"

namespace weft::compiler {
using namespace llvm;
namespace {

using Variables = SmallVector<std::pair<GlobalVariable*, const DIGlobalVariable*>>;

/// Those that the kernel does not use have no memory.
Variables takeDescriptions(Module& module) {
  Variables variables;
  for (GlobalVariable& variable : module.globals()) {
    const auto* described = cast_or_null<DIGlobalVariableExpression>(variable.getMetadata(LLVMContext::MD_dbg));
    variable.removeDeadConstantUsers();
    if (described && !variable.use_empty() && !described->getVariable()->getName().empty())
      variables.emplace_back(&variable, described->getVariable());
    variable.eraseMetadata(LLVMContext::MD_dbg);
  }
  for (DICompileUnit* unit : module.debug_compile_units()) unit->replaceGlobalVariables(nullptr);
  return variables;
}

class Declarer {
 public:
  explicit Declarer(Function& function)
      : function_(function), scope_(function.getSubprogram()), debug_(*function.getParent()) {}

  void run(const Variables& variables) {
    for (Instruction& instruction : instructions(function_))
      for (DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) adopt(record);

    DIType* ids =
        debug_.createArrayType(64 * dimensionCount, 0, debug_.createBasicType("ulong", 64, dwarf::DW_ATE_unsigned),
                               debug_.getOrCreateArray(debug_.getOrCreateSubrange(0, dimensionCount)));
    AllocaInst* item = keep(workItemOf(function_));
    declare(item, offsetof(WorkItem, globalId), "__global_id", ids);
    declare(item, offsetof(WorkItem, localId), "__local_id", ids);
    declare(item, offsetof(WorkItem, groupId), "__group_id", ids);

    for (const auto& [variable, description] : variables) {
      const auto* owner = dyn_cast_or_null<DILocalScope>(description->getScope());
      if (owner ? owner->getSubprogram() == scope_ : !ownNames_.contains(description->getName()))
        declare(keep(variable), 0, description->getName(), description->getType());
    }
  }

 private:
  /// Clang names an address space, of which the CPU has only one.
  void adopt(DbgVariableRecord& record) {
    unsigned space = 0;
    const DIExpression* rest = DIExpression::extractAddressClass(record.getExpression(), space);
    record.setExpression(rest ? const_cast<DIExpression*>(rest) : debug_.createExpression());
    if (record.getVariable()->getScope() == scope_) ownNames_.insert(record.getVariable()->getName());
  }

  AllocaInst* keep(Value* pointer) {
    IRBuilder<> builder(workItemOf(function_)->getNextNode());
    builder.SetCurrentDebugLocation({});
    AllocaInst* slot = builder.CreateAlloca(pointer->getType());
    builder.CreateStore(pointer, slot);
    return slot;
  }

  void declare(AllocaInst* slot, uint64_t offset, StringRef name, DIType* type) {
    debug_.insertDeclare(slot, debug_.createAutoVariable(scope_, name, scope_->getFile(), scope_->getLine(), type),
                         debug_.createExpression({dwarf::DW_OP_deref, dwarf::DW_OP_plus_uconst, offset}),
                         DILocation::get(function_.getContext(), scope_->getLine(), 0, scope_),
                         std::next(slot->getIterator()));
  }

  Function& function_;
  DISubprogram* scope_;
  DIBuilder debug_;
  DenseSet<StringRef> ownNames_;  ///< They hide the program's variables.
};

}  // namespace

void declareVariables(Compilation& compilation) {
  if (!runsOnFibers(compilation)) return;
  const Variables variables = takeDescriptions(compilation.module);
  for (Function& function : compilation.module)
    if (!function.isDeclaration() && function.getSubprogram()) Declarer(function).run(variables);
}

}  // namespace weft::compiler
