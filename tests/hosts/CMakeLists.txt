# Weft under runtimes that handle faults themselves.
add_library(weft-test-guest MODULE guest.cpp)
target_link_libraries(weft-test-guest PRIVATE weft-test-support)

weft_add_driver_test(under-python
  python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/under_python.py $<TARGET_FILE:weft-test-guest>)
weft_add_driver_test(under-java java ${CMAKE_CURRENT_SOURCE_DIR}/UnderJava.java $<TARGET_FILE:weft-test-guest>)
