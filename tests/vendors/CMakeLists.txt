weft_add_test(vendors ALSO_WITHOUT_DRAFTS)
# The driver is to find the test's stand-in for syslog.
set_property(TARGET test-vendors PROPERTY ENABLE_EXPORTS ON)

weft_add_driver_test(vendors-as-gpu test-vendors --gtest_filter=AsGpu.*:*Macros*)
set_property(TEST vendors-as-gpu APPEND PROPERTY ENVIRONMENT WEFT_DEVICE_TYPE=gpu WEFT_DRAFTS=0)

# The checker must know a split barrier for a barrier.
weft_add_driver_test(vendors-checked test-vendors --gtest_filter=Intel.WhatPrecedes*:Img.Swaps*:*MediaBlock*)
set_property(TEST vendors-checked APPEND PROPERTY ENVIRONMENT WEFT_CHECK=all)
set_property(TEST vendors-checked PROPERTY FAIL_REGULAR_EXPRESSION "weft: ")
