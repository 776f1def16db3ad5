// A block is either called directly or enqueued as a kernel of its own, which the driver compiles when it is needed.
// So no code needs the address of a function: a kernel is known by its name, and a block literal's pointer is not read.
#include "compiler/services/lowerings.h"

namespace weft::compiler::services {

using namespace llvm;

void lowerBlocks(Module& module) {
  for (Function& function : module) {
    if (!function.getName().contains("_block_invoke") || !function.hasAddressTaken()) continue;
    Constant* replacement = ConstantPointerNull::get(function.getType());
    if (function.getCallingConv() == CallingConv::SPIR_KERNEL) {
      Constant* name = ConstantDataArray::getString(module.getContext(), function.getName());
      replacement = ConstantExpr::getAddrSpaceCast(addConstant(module, name, "block.name"), function.getType());
    }
    function.replaceUsesWithIf(replacement, [](const Use& use) {
      const auto* call = dyn_cast<CallInst>(use.getUser());
      return !call || !call->isCallee(&use);
    });
  }
}

}  // namespace weft::compiler::services
