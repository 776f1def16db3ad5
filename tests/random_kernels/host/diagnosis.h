// Says what the checker must find in a kernel that may be faulty.
#pragma once

#include "tests/random_kernels/host/interpreter.h"

namespace weft::fuzz {

/// The faults of which a checker must report at least one, when the program runs on these buffers. Empty if it has
/// none. Nothing if that is not certain, or if the program may not end.
std::optional<std::set<Fault>> diagnose(const Program& program, const BufferImages& buffers);

}  // namespace weft::fuzz
