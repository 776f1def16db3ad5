weft_add_test(runtime)
target_compile_definitions(test-runtime PRIVATE WEFT_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")

add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
  $<TARGET_FILE:example-matrix-product>)
