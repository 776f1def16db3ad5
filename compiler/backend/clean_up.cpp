// A short round of LLVM's passes on the widened code: it drops the forms of values that nobody used, hoists what the
// work-item loops share, widens the scalar induction variables, and reorders integer sums so that what is
// ready last is added last.

#include "compiler/backend/backend.h"
#include "compiler/vectorizer/group_function.h"

namespace weft::compiler {

void cleanUp(Compilation& compilation) {
  llvm::Function& function = *compilation.module.getFunction(groupFunctionName);
  compilation.optimizer.run(function,
                            "sroa<modify-cfg>,adce,simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>");
  if (compilation.info.isDraft) return;
  compilation.optimizer.run(function,
                            "loop-mssa(licm),simplifycfg,loop(indvars),reassociate,loop-mssa(licm),early-cse,"
                            "instcombine<no-verify-fixpoint>,adce,simplifycfg");
}

}  // namespace weft::compiler
