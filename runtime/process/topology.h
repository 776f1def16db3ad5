#pragma once

#include <span>
#include <vector>

#include "weft/opencl.h"

namespace weft {

/// Splits the CPUs into the groups that share a NUMA node or a cache of one level. Empty if the system does not say.
std::vector<std::vector<unsigned>> groupByDomain(std::span<const unsigned> cpus, cl_device_affinity_domain domain);

/// A quick test, where grouping reads a folder for each CPU.
bool hasSeveralNodes();

/// The size of all the third-level caches that this process's CPUs use. 0 if the system does not say.
uint64_t lastLevelCacheBytes();

}  // namespace weft
