#pragma once

#include "tests/support/fixture.h"

// It has to follow the version macros.
#include <CL/cl_icd.h>

namespace weft::test {

/// For the functions that the loader does not export, or answers by itself.
inline const cl_icd_dispatch& tableOf(cl_platform_id platform) {
  return **reinterpret_cast<const cl_icd_dispatch* const*>(platform);
}

}  // namespace weft::test
