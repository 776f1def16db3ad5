weft_add_test(runtime)
target_compile_definitions(test-runtime PRIVATE
  WEFT_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs" WEFT_TEST_LOCALES="${CMAKE_CURRENT_BINARY_DIR}")

# A locale with a decimal comma. localedef writes it, and then complains of all that the definition leaves out.
file(CONFIGURE OUTPUT comma.def CONTENT "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n")
add_custom_command(OUTPUT comma/LC_NUMERIC DEPENDS comma.def
  COMMAND /usr/bin/localedef --force --quiet --inputfile=comma.def ./comma || test -s comma/LC_NUMERIC)
target_sources(test-runtime PRIVATE comma/LC_NUMERIC)
