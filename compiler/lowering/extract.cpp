// Reads the bodies of the functions that one kernel reaches, and drops the rest of the module.

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/lowering/lowering.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Functions and variables are constants too, so one walk over constants finds all that is reached.
Expected<SetVector<Constant*>> constantsReachedFrom(Function& kernel) {
  SetVector<Constant*> reached;
  reached.insert(&kernel);
  const auto reachOperandsOf = [&](User& user) {
    for (Value* operand : user.operands())
      if (isa<Constant>(operand) && !isa<ConstantData>(operand)) reached.insert(cast<Constant>(operand));
  };
  for (size_t index = 0; index < reached.size(); ++index) {
    reachOperandsOf(*reached[index]);
    auto* function = dyn_cast<Function>(reached[index]);
    if (!function) continue;
    if (Error error = function->materialize()) return error;
    for_each(instructions(*function), reachOperandsOf);
  }
  return reached;
}

}  // namespace

Error extractKernel(Compilation& compilation) {
  Module& module = compilation.module;
  Function* kernel = module.getFunction(compilation.job.kernel.name);
  if (!kernel || kernel->isDeclaration())
    return createStringError("the program has no kernel named " + compilation.job.kernel.name);
  auto reached = constantsReachedFrom(*kernel);
  if (!reached) return reached.takeError();

  for (Function& function : module) {
    if (!reached->contains(&function)) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
    // A program's wishes about inlining were meant for a GPU. They are followed only where the user plans by hand.
    if (compilation.job.target.vectorWidth == 0 || function.hasOptNone()) function.removeFnAttr(Attribute::NoInline);
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeFnAttr(Attribute::Cold);
  }
  if (Error error = module.materializeAll()) return error;
  for (const char* list : {"llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (GlobalVariable* variable = module.getNamedGlobal(list)) variable->eraseFromParent();
  for (Function& function : make_early_inc_range(module)) {
    function.removeDeadConstantUsers();
    if (&function != kernel && function.use_empty()) function.eraseFromParent();
  }
  return Error::success();
}

}  // namespace weft::compiler
