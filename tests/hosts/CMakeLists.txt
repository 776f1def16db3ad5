# clinfo asks every query of every advertised extension, and succeeds whatever the answers.
weft_add_driver_test(under-clinfo clinfo)
set_tests_properties(under-clinfo PROPERTIES
  PASS_REGULAR_EXPRESSION "Platform Name +Weft" FAIL_REGULAR_EXPRESSION " : error |size mismatch")

# Weft under runtimes that handle faults themselves.
add_library(weft-test-guest MODULE guest.cpp)
target_link_libraries(weft-test-guest PRIVATE weft-test-support)
# Java has loaded the system's C++ library, which may be older than the toolchain's.
target_link_options(weft-test-guest PRIVATE -static-libstdc++ LINKER:--as-needed)

weft_add_driver_test(under-python
  python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/under_python.py $<TARGET_FILE:weft-test-guest>)
weft_add_driver_test(under-java NEEDING java
  java ${CMAKE_CURRENT_SOURCE_DIR}/UnderJava.java $<TARGET_FILE:weft-test-guest>)

weft_add_test(hosts SOURCES resources_test.cpp signals_test.cpp)

weft_add_test(own-tbb SOURCES own_tbb_test.cpp LIBRARIES TBB::tbb)
set_property(TEST own-tbb APPEND PROPERTY ENVIRONMENT WEFT_THREADS=3)

# Makes the application host-NAME from a C file. GCC builds it, since its sanitizers and its OpenMP are the usual ones.
find_program(WEFT_GCC NAMES ${CMAKE_SYSTEM_PROCESSOR}-conda-linux-gnu-gcc gcc NAMES_PER_DIR REQUIRED)
function(weft_add_c_host name source)
  add_custom_command(OUTPUT host-${name} DEPENDS ${source} c_host.h COMMAND
    ${WEFT_GCC} -g -Wall -Werror ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o host-${name} -pthread -ldl -lOpenCL
    -isystem ${WEFT_LLVM_ROOT}/include -L${WEFT_LLVM_ROOT}/lib)
  add_custom_target(test-host-${name} ALL DEPENDS host-${name} weft)
endfunction()

# Adds the test host-TEST, which runs host-NAME with the arguments. The driver has several threads on any machine.
function(weft_run_c_host test name)
  weft_add_driver_test(host-${test} ${CMAKE_CURRENT_BINARY_DIR}/host-${name} ${ARGN})
  set_property(TEST host-${test} APPEND PROPERTY ENVIRONMENT WEFT_THREADS=3)
endfunction()

weft_add_c_host(address-sanitizer sanitized.c -fsanitize=address)
weft_add_c_host(thread-sanitizer sanitized.c -fsanitize=thread)
weft_add_c_host(openmp openmp.c -fopenmp)
weft_add_c_host(many-cpus many_cpus.c -rdynamic)
weft_add_c_host(address-limit address_limit.c -rdynamic)
weft_add_c_host(thread-locals thread_locals.c)
foreach(name address-sanitizer thread-sanitizer openmp many-cpus address-limit thread-locals)
  weft_run_c_host(${name} ${name})
endforeach()
set_property(TEST host-openmp APPEND PROPERTY ENVIRONMENT OMP_PROC_BIND=true OMP_PLACES=threads)

weft_run_c_host(race thread-sanitizer race)
set_tests_properties(host-race PROPERTIES PASS_REGULAR_EXPRESSION "Location is global 'raced'")

weft_add_c_host(late-calls late_calls.c)
foreach(when handler destructor main-handler main-destructor handler-destructor)
  weft_run_c_host(exit-${when} late-calls ${when})
endforeach()
