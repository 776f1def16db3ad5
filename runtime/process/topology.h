#pragma once

#include <span>
#include <vector>

#include "weft/opencl.h"

namespace weft {

/// Splits the CPUs into the groups that share a NUMA node or a cache of one level. Empty if the system does not say.
std::vector<std::vector<unsigned>> groupByDomain(std::span<const unsigned> cpus, cl_device_affinity_domain domain);

}  // namespace weft
