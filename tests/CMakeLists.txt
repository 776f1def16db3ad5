find_package(GTest REQUIRED CONFIG)

set(WEFT_TEST_ICD ${PROJECT_BINARY_DIR}/vendors/weft.icd)

# Registers a command with ctest, to run on the built driver with a cache of its own.
# `NEEDING PROGRAM` before the command skips the test on a machine that lacks the program.
function(weft_add_driver_test name)
  list(TRANSFORM ARGN REPLACE ^NEEDING$ ${PROJECT_SOURCE_DIR}/tests/support/needing)
  # CMake would put no path for a program of another processor, and scripts/test makes those run.
  list(GET ARGN 0 program)
  if(TARGET ${program})
    list(TRANSFORM ARGN REPLACE .+ $<TARGET_FILE:${program}> AT 0)
  endif()
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT
    "OCL_ICD_VENDORS=${WEFT_TEST_ICD};WEFT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache;WEFT_VERIFY_IR=1")
endfunction()

# weft_add_test(NAME [ALSO_WITHOUT_DRAFTS] [SOURCES FILE...] [LIBRARIES TARGET...])
# Makes the GoogleTest program test-NAME, by default from the C++ files under this folder, and the ctest test NAME.
# The macro WEFT_TEST_SOURCE_DIR names the folder, for tests that read files.
# Small launches run drafts, so ALSO_WITHOUT_DRAFTS adds the test NAME-optimized.
function(weft_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test ALSO_WITHOUT_DRAFTS "" "SOURCES;LIBRARIES")
  if(NOT test_SOURCES)
    weft_sources(test_SOURCES .)
  endif()
  add_executable(test-${name} ${test_SOURCES})
  target_link_libraries(test-${name} PRIVATE weft-test-support ${test_LIBRARIES})
  target_compile_definitions(test-${name} PRIVATE WEFT_TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  weft_add_driver_test(${name} test-${name})
  if(test_ALSO_WITHOUT_DRAFTS)
    weft_add_driver_test(${name}-optimized test-${name})
    set_property(TEST ${name}-optimized APPEND PROPERTY ENVIRONMENT WEFT_DRAFTS=0)
    # It then finds the programs, and the code of the larger launches, in the cache.
    set_property(TEST ${name}-optimized PROPERTY DEPENDS ${name})
  endif()
endfunction()

# Optimising GoogleTest's macros takes far longer than running them. A target that computes much adds -O2.
add_compile_options(-O0 -fno-sanitize=fuzzer-no-link)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
if(WEFT_SANITIZE)
  # These test only the compiler, or load the driver into programs that are not built with the sanitizer.
  list(FILTER lists EXCLUDE REGEX "/(builtin_library|compiler|debugging|graphics|hosts|mpi|other_cpus|packaging)/CMakeLists.txt$")
endif()
if(CMAKE_CROSSCOMPILING)
  # These run other programs of the machine, or need a library that the sysroot lacks.
  list(FILTER lists EXCLUDE REGEX "/(builtin_library|compiler|debugging|fuzz|graphics|hosts|mpi|other_cpus|packaging)/CMakeLists.txt$")
endif()
if(WEFT_SANITIZE MATCHES thread)
  # ThreadSanitizer takes no other malloc, and the fuzz targets have one thread.
  list(FILTER lists EXCLUDE REGEX "/(fuzz|out_of_memory)/CMakeLists.txt$")
endif()
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

weft_add_driver_test(example example-matrix-product)
weft_add_driver_test(shared-list example-shared-list)
add_test(NAME benchmark-scoring COMMAND python3 -B -m unittest comparison.test_scoring
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/benchmarks)
