# A project of its own too, so that it builds for any driver without LLVM.
cmake_minimum_required(VERSION 3.20)
project(weft-bench LANGUAGES CXX)

set(WEFT_BENCH_WORKLOADS "${CMAKE_CURRENT_SOURCE_DIR}/workloads" CACHE STRING
    "The list of folders whose workloads are built in")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(OpenCL REQUIRED)

# Workloads register themselves, so adding one means adding its files and nothing else.
file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
foreach(folder IN LISTS WEFT_BENCH_WORKLOADS)
  file(GLOB_RECURSE found_sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  file(GLOB_RECURSE found_kernels CONFIGURE_DEPENDS "${folder}/*.cl")
  if(NOT found_sources)
    message(FATAL_ERROR "No workloads in ${folder}")
  endif()
  list(APPEND workload_sources ${found_sources})
  list(APPEND kernel_files ${found_kernels})
endforeach()

set(embed_script "${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed_kernels.cmake")
add_custom_command(
  OUTPUT embedded_kernels.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${kernel_files}" -DOUTPUT=embedded_kernels.cpp
          -P "${embed_script}"
  DEPENDS ${kernel_files} "${embed_script}"
  COMMENT "Embedding OpenCL C sources"
  VERBATIM)

add_executable(weft-bench ${harness_sources} ${workload_sources} embedded_kernels.cpp)
set_target_properties(weft-bench PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
target_compile_features(weft-bench PRIVATE cxx_std_20)
target_compile_definitions(weft-bench PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_compile_options(weft-bench PRIVATE -Wall -Wextra $<$<CONFIG:Release>:-O2>)
target_include_directories(weft-bench PRIVATE ..)
target_link_libraries(weft-bench PRIVATE OpenCL::OpenCL)
# A driver may bring a newer C++ runtime than the system's, and fails to load after the older one.
target_link_options(weft-bench PRIVATE -static-libstdc++ -static-libgcc)

add_library(weft-through-spirv MODULE through_spirv/layer.cpp)
target_compile_features(weft-through-spirv PRIVATE cxx_std_20)
target_compile_definitions(weft-through-spirv PRIVATE CL_TARGET_OPENCL_VERSION=300)
