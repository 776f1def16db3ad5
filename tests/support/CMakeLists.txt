# The OpenCL API as an application sees it: through the ICD loader.
add_library(weft-test-opencl INTERFACE)
target_link_libraries(weft-test-opencl INTERFACE weft-shared OpenCL)
add_dependencies(weft-test-opencl weft)

weft_sources(sources .)
add_library(weft-test-support STATIC ${sources})
target_link_libraries(weft-test-support PUBLIC weft-test-opencl GTest::gtest GTest::gmock)
target_compile_definitions(weft-test-support PRIVATE
  WEFT_TEST_ICD="${WEFT_TEST_ICD}" WEFT_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
