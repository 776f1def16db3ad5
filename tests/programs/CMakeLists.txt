weft_add_test(programs)

set(spir ${CMAKE_CURRENT_BINARY_DIR}/spir.bc)
add_custom_command(OUTPUT ${spir} DEPENDS inputs/spir.ll
  COMMAND ${WEFT_CLANG_ROOT}/bin/llvm-as ${CMAKE_CURRENT_SOURCE_DIR}/inputs/spir.ll -o ${spir})
target_sources(test-programs PRIVATE ${spir})
target_compile_definitions(test-programs PRIVATE WEFT_SPIR_SAMPLE="${spir}")
