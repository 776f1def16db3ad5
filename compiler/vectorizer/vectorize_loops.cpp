// A region that runs one work-item at a time leaves the vector unit to its own loops. LLVM's loop vectorizer does
// those.

#include <llvm/Transforms/Utils/LoopUtils.h>

#include "compiler/analysis/streaming_loops.h"
#include "compiler/lowering/lowering.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;

void vectorizeStreamingLoops(Function& function, Optimizer& optimizer) {
  bool found = false;
  const LoopInfo loops{DominatorTree(function)};
  for (Loop* loop : loops.getLoopsInPreorder()) {
    const bool wanted = isStreaming(*loop);
    // A hint in the source must not let it reorder floating-point sums.
    if (!wanted) addStringMetadataToLoop(loop, "llvm.loop.isvectorized", 1);
    found |= wanted;
  }
  if (!found) return;
  optimizer.run(function, "loop(indvars),loop-vectorize,instsimplify,simplifycfg");
  canonicalize(function, optimizer);
}

}  // namespace weft::compiler
