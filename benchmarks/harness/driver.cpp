#include "benchmarks/harness/driver.h"

#include <stdexcept>

namespace bench {

Driver findDriver() {
  Driver driver{};
  cl_uint platformCount = 0;
  if (clGetPlatformIDs(1, &driver.platform, &platformCount) != CL_SUCCESS || platformCount != 1) {
    throw std::runtime_error("OCL_ICD_VENDORS must select one OpenCL platform, but selects " +
                             std::to_string(platformCount));
  }
  check(clGetDeviceIDs(driver.platform, CL_DEVICE_TYPE_ALL, 1, &driver.device, nullptr));
  driver.description = infoString(clGetPlatformInfo, driver.platform, CL_PLATFORM_NAME) + "; " +
                       infoString(clGetPlatformInfo, driver.platform, CL_PLATFORM_VERSION) + "; " +
                       infoString(clGetDeviceInfo, driver.device, CL_DEVICE_NAME);
  return driver;
}

}  // namespace bench
