# Each .ll, .cl, .spvasm and .test file under this folder is a test for LLVM's lit, except in folders named `inputs`.
# To run some: scripts/with toolchain lit -v build/tests/compiler/FOLDER[/FILE]
configure_file(lit.cfg.in lit.site.cfg @ONLY)
find_program(WEFT_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_test(NAME filecheck COMMAND ${WEFT_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR})
