add_executable(debuggee debuggee.cpp)
target_link_libraries(debuggee PRIVATE weft-test-support)

# The same with the gdb interface of LLVM's own JIT, as an application that links LLVM has it.
add_executable(debuggee-with-jit debuggee.cpp)
target_link_libraries(debuggee-with-jit PRIVATE weft-test-support LLVMOrcTargetProcess)
target_link_options(debuggee-with-jit PRIVATE
  LINKER:--undefined=__jit_debug_register_code,--export-dynamic-symbol=__jit_debug_*)

weft_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/debuggee\\.cpp$")
weft_add_test(debugging SOURCES ${sources})
add_dependencies(test-debugging debuggee debuggee-with-jit)
target_compile_definitions(test-debugging PRIVATE WEFT_BUILD_DIR="${PROJECT_BINARY_DIR}")
set_property(TEST debugging APPEND PROPERTY ENVIRONMENT TMPDIR=${CMAKE_CURRENT_BINARY_DIR})

# Kernels on fibers have barriers, sub-groups and stop checks of their own, so other suites run on them too.
foreach(suite contexts execution services)
  weft_add_driver_test(${suite}-on-fibers test-${suite})
  set_property(TEST ${suite}-on-fibers APPEND PROPERTY ENVIRONMENT
    "WEFT_BUILD_OPTIONS=-g -cl-opt-disable" TMPDIR=${CMAKE_CURRENT_BINARY_DIR})
endforeach()
