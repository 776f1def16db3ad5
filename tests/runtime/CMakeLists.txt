weft_add_test(runtime)
target_compile_definitions(test-runtime PRIVATE WEFT_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")
