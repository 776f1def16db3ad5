weft_add_test(protocol LIBRARIES weft-protocol)
target_compile_definitions(test-protocol PRIVATE WEFT_COMPILER="$<TARGET_FILE:weftc>")
