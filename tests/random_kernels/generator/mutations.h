// Plants the mistakes that the checker is for.
#pragma once

#include "tests/random_kernels/tree/program.h"
#include "tests/random_kernels/tree/random.h"

namespace weft::fuzz {

/// Removes one barrier, for all work-items or for some, or shifts one index. The result may still be valid.
/// Returns false if the program has neither.
bool mutate(Program& program, Random& random);

}  // namespace weft::fuzz
