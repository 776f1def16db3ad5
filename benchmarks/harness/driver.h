// The driver under test: the one platform that OCL_ICD_VENDORS selects, and its first device.
#pragma once

#include <string>

#include "benchmarks/harness/opencl.h"

namespace bench {

struct Driver {
  cl_platform_id platform;
  cl_device_id device;
  std::string description;  // Platform name, platform version and device name.
};

/// Throws if the loader offers no platform, or several, which would leave the choice to chance.
Driver findDriver();

}  // namespace bench
