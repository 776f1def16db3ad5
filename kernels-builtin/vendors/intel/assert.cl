// cl_intel_devicelib_assert: what `assert` calls in a SYCL kernel.
#include "kernels-builtin/builtin.h"

void __weft_host_assert_fail(const __global struct Launch* launch, const char* condition, const char* file, int line,
                             const char* function, size_t globalX, size_t globalY, size_t globalZ, size_t localX,
                             size_t localY, size_t localZ);

void __devicelib_assert_fail(const char* condition, const char* file, int line, const char* function, size_t globalX,
                             size_t globalY, size_t globalZ, size_t localX, size_t localY, size_t localZ) {
  __weft_host_assert_fail(__weft_launch(), condition, file, line, function, globalX, globalY, globalZ, localX, localY,
                          localZ);
}
