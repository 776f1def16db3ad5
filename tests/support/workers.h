// The compiler's workers are orphans, so a test sees them only by adopting them.
#pragma once

#include <sys/types.h>

#include <vector>

namespace weft::test {

/// Makes the workers that start from now on children of this process.
void adoptWorkers();

std::vector<pid_t> children();

/// Counts the children that have ended too, because the driver waits for a worker that it finds dead.
bool hasHadChildren();

}  // namespace weft::test
