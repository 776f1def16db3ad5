weft_add_test(trace LIBRARIES LLVMSupport)
target_compile_definitions(test-trace PRIVATE WEFTC="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/weftc")
