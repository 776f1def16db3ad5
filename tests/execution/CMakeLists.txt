weft_add_test(execution)

# These launches are small, so the run above uses drafts.
weft_add_driver_test(execution-without-drafts ${CMAKE_COMMAND} -E env WEFT_DRAFTS=0 $<TARGET_FILE:test-execution>)
weft_add_driver_test(execution-as-gpu ${CMAKE_COMMAND} -E env WEFT_DEVICE_TYPE=gpu $<TARGET_FILE:test-execution>)
weft_add_driver_test(execution-with-calls
  ${CMAKE_COMMAND} -E env WEFT_VECTOR_WIDTH=8 $<TARGET_FILE:test-execution> --gtest_filter=Calls.*)
weft_add_driver_test(execution-with-plan ${CMAKE_COMMAND} -E env WEFT_PLAN=x16y2,planes,fuse
  $<TARGET_FILE:test-execution> --gtest_filter=FusedGroups.*:Tiles.*:Walks.*)
weft_add_driver_test(execution-with-most-rows ${CMAKE_COMMAND} -E env WEFT_PLAN=x16y8
  $<TARGET_FILE:test-execution> --gtest_filter=Rows.*:Tiles.*)
weft_add_driver_test(execution-on-two-sockets
  ${CMAKE_COMMAND} -E env WEFT_THREADS=192 WEFT_NUMA_NODES=2 $<TARGET_FILE:test-execution>)
