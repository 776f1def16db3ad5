#include "tests/support/environment.h"

#include <cstdlib>

namespace weft::test {

void useBuiltDriverByDefault() {
  setenv("OCL_ICD_VENDORS", WEFT_TEST_ICD, /*replace=*/0);
  setenv("WEFT_CACHE_DIR", WEFT_TEST_CACHE, /*replace=*/0);
  setenv("WEFT_VERIFY_IR", "1", /*replace=*/0);
}

}  // namespace weft::test
