weft_add_test(protocol LIBRARIES weft-protocol)
target_compile_definitions(test-protocol PRIVATE WEFT_COMPILER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/weftc")
