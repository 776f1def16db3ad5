set(compiler WEFT_COMPILER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/weftc")

add_executable(faulty-compiler faulty_compiler.cpp)
target_link_libraries(faulty-compiler PRIVATE weft-protocol)
target_link_options(faulty-compiler PRIVATE LINKER:--build-id)
target_compile_definitions(faulty-compiler PRIVATE ${compiler})

weft_add_test(cache SOURCES cache_test.cpp links_test.cpp site_test.cpp worker_test.cpp)
add_dependencies(test-cache faulty-compiler)
target_compile_definitions(test-cache PRIVATE
  ${compiler} WEFT_DRIVER="$<TARGET_FILE:weft>" WEFT_FAULTY_COMPILER="$<TARGET_FILE:faulty-compiler>")
