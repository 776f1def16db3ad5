#pragma once

#include "runtime/checks/finding.h"
#include "runtime/kernel_checks/checked_launch.h"
#include "runtime/kernel_checks/hit.h"

namespace weft {

/// Says what a hit means, in the terms of the source.
Finding word(const Hit& hit, const CheckedLaunch& launch, const BoundObject& object);

}  // namespace weft
