# clinfo asks every query of every advertised extension, and succeeds whatever the answers.
weft_add_driver_test(under-clinfo clinfo)
set_tests_properties(under-clinfo PROPERTIES
  PASS_REGULAR_EXPRESSION "Platform Name +Weft" FAIL_REGULAR_EXPRESSION " : error |size mismatch")

# Weft under runtimes that handle faults themselves.
add_library(weft-test-guest MODULE guest.cpp)
target_link_libraries(weft-test-guest PRIVATE weft-test-support)

weft_add_driver_test(under-python
  python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/under_python.py $<TARGET_FILE:weft-test-guest>)
weft_add_driver_test(under-java java ${CMAKE_CURRENT_SOURCE_DIR}/UnderJava.java $<TARGET_FILE:weft-test-guest>)
