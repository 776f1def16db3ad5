#include "compiler/ir/calls.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

namespace weft::compiler {
using namespace llvm;
namespace {

/// Kernels do not recurse.
void visit(Function& function, Function* (*calleeOf)(const Value&), SetVector<Function*>& order) {
  for (const Instruction& instruction : instructions(function))
    if (Function* callee = calleeOf(instruction); callee && !order.contains(callee)) visit(*callee, calleeOf, order);
  order.insert(&function);
}

SmallVector<Function*> postOrder(Function& root, Function* (*calleeOf)(const Value&)) {
  SetVector<Function*> order;
  visit(root, calleeOf, order);
  return SmallVector<Function*>(order.getArrayRef());
}

}  // namespace

SmallVector<Function*> calleesFirst(Function& root) { return postOrder(root, definedCalleeOf); }

SmallVector<Function*> subroutinesFirst(Function& root) { return postOrder(root, subroutineCalledBy); }

void eraseUncalled(Function& root) {
  for (bool erased = true; std::exchange(erased, false);)
    for (Function& function : make_early_inc_range(*root.getParent())) {
      if (&function == &root || function.isDeclaration()) continue;
      function.setLinkage(GlobalValue::PrivateLinkage);
      if (!function.use_empty()) continue;
      function.eraseFromParent();
      erased = true;
    }
}

void eraseTogether(ArrayRef<Function*> functions) {
  for (Function* function : functions) function->dropAllReferences();
  for (Function* function : functions) function->eraseFromParent();
}

}  // namespace weft::compiler
