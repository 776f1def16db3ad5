weft_add_test(protocol LIBRARIES weft-protocol)
add_dependencies(test-protocol weftc)
target_compile_definitions(test-protocol PRIVATE WEFT_COMPILER="$<TARGET_FILE:weftc>")
