cmake_minimum_required(VERSION 3.25)
include(cmake/toolchain.cmake)
project(Weft VERSION 0.1.0 DESCRIPTION "An OpenCL driver for CPUs" LANGUAGES C CXX)

include(cmake/common.cmake)
include(CTest)

add_subdirectory(include)
add_subdirectory(compiler)
add_subdirectory(kernels-builtin)
add_subdirectory(runtime)
add_subdirectory(src)
add_subdirectory(icd)
add_subdirectory(examples)
add_subdirectory(packaging)
add_subdirectory(benchmarks EXCLUDE_FROM_ALL)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

include(cmake/precompiled_headers.cmake)
