// The rewrites, in the order in which they run, each with the least effort that includes it. `linearize` stays last. A
// new one is a file with one function, declared in rewrites.h, that takes a version and leaves it in canonical form. A
// row here makes it a stage, which also runs on subroutines.

#include "compiler/rewrites/rewrites.h"

namespace weft::compiler {

std::span<const Rewrite> rewrites() {
  static constexpr Rewrite table[] = {
      {"select-elements", Effort::Full, selectPrivateElements},
      {"lay-out-private", Effort::Unoptimized, layOutPrivateArrays},
      {"vectorize-loops", Effort::Full, vectorizeUnitStrideLoops},
      {"split-accumulators", Effort::Full, splitAccumulators},
      {"unroll-loops", Effort::Full, unrollLoops},
      {"pack-accesses", Effort::Draft, packAccesses},
      {"prefetch-columns", Effort::Full, prefetchColumns},
      {"narrow-offsets", Effort::Draft, narrowOffsets},
      {"linearize", Effort::Unoptimized, linearize},
  };
  return table;
}

}  // namespace weft::compiler
