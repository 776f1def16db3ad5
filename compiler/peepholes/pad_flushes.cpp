// The x86 back end of LLVM 22 crashes on llvm.canonicalize of two floats, with which builtins flush denormals. This
// pass gives it four.

#include <llvm/IR/IRBuilder.h>

#include "compiler/peepholes/peepholes.h"

namespace weft::compiler {
using namespace llvm;

void padFlushes(Compilation& compilation) {
  Function* flush = compilation.module.getFunction("llvm.canonicalize.v2f32");
  if (!flush || !compilation.module.getTargetTriple().isX86()) return;
  for (User* user : make_early_inc_range(flush->users())) {
    auto* call = cast<CallInst>(user);
    IRBuilder<> builder(call);
    Value* padded = builder.CreateShuffleVector(call->getArgOperand(0), {0, 1, 0, 1});
    Value* flushed = builder.CreateUnaryIntrinsic(Intrinsic::canonicalize, padded);
    call->replaceAllUsesWith(builder.CreateShuffleVector(flushed, {0, 1}));
    call->eraseFromParent();
  }
}

}  // namespace weft::compiler
