#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // A test program that is started by hand also runs on the built driver, unless it is told to use another.
  setenv("OCL_ICD_VENDORS", WEFT_TEST_ICD, /*replace=*/0);
  setenv("WEFT_CACHE_DIR", WEFT_TEST_CACHE, /*replace=*/0);
  setenv("WEFT_VERIFY_IR", "1", /*replace=*/0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
