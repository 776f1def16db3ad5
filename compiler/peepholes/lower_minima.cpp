// The minimum or maximum of a number and any NaN is the number. Where LLVM's minnum and maxnum hold to that only for
// quiet NaNs, a reduction would lose the number, so this pass takes the forms that quiet their operands first.

#include "compiler/peepholes/peepholes.h"

namespace weft::compiler {
using namespace llvm;

void lowerMinima(Compilation& compilation) {
  if (!compilation.target().minimumHeedsSignallingNans) return;
  for (Function& function : compilation.module) {
    const Intrinsic::ID id = function.getIntrinsicID();
    if (id != Intrinsic::minnum && id != Intrinsic::maxnum) continue;
    function.replaceAllUsesWith(Intrinsic::getOrInsertDeclaration(
        &compilation.module, id == Intrinsic::minnum ? Intrinsic::minimumnum : Intrinsic::maximumnum,
        function.getReturnType()));
  }
}

}  // namespace weft::compiler
