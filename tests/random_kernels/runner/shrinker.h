#pragma once

#include <functional>

#include "tests/random_kernels/runner/device.h"

namespace weft::fuzz {

/// Simplifies a case, one change at a time, for as long as it `stillFails` and stays valid, or stays faulty.
Case shrink(Case failing, const std::function<bool(const Case&)>& stillFails);

}  // namespace weft::fuzz
