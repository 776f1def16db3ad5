weft_add_test(runtime)
target_compile_definitions(test-runtime PRIVATE
  WEFT_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs" WEFT_TEST_LOCALES="${CMAKE_CURRENT_BINARY_DIR}")

# A locale with a decimal comma.
add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND localedef --inputfile=de_DE --charmap=ISO-8859-1 ./de_DE)
target_sources(test-runtime PRIVATE de_DE/LC_NUMERIC)
