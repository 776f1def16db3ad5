# Measures the math functions' errors through the ICD loader: the tool weft-accuracy, and a sample of it as a test.
weft_sources(sources sweep)
add_library(weft-accuracy-sweep STATIC ${sources})
target_link_libraries(weft-accuracy-sweep PUBLIC weft-test-support mpfr)
set_source_files_properties(sweep/error.cpp sweep/every_float.cpp sweep/functions.cpp sweep/references.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_executable(weft-accuracy tool/main.cpp)
target_link_libraries(weft-accuracy PRIVATE weft-accuracy-sweep)

weft_add_test(accuracy SOURCES bounds_test.cpp denormals_test.cpp error_test.cpp values_test.cpp
  LIBRARIES weft-accuracy-sweep)

# The functions take other paths on a CPU without FMA, and so does the C library's fma.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  weft_add_driver_test(accuracy-without-fma
    ${CMAKE_COMMAND} -E env WEFT_CPU=x86-64-v2 GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2
    $<TARGET_FILE:test-accuracy> --gtest_filter=-*half*:*Vector*)
endif()
