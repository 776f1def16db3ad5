weft_add_test(execution)

# These launches are small, so the run above uses drafts.
weft_add_driver_test(execution-without-drafts ${CMAKE_COMMAND} -E env WEFT_DRAFTS=0 $<TARGET_FILE:test-execution>)
