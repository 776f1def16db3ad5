#pragma once

#include "benchmarks/harness/bench.h"

namespace bench {

/// Times so many sweeps over a field of this size, and checks their result.
void timeJacobi(Bench& bench, int width, int height, int sweeps);

}  // namespace bench
