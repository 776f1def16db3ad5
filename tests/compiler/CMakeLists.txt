# Each .ll, .cl, .spvasm and .test file under this folder is a test for LLVM's lit, except in folders named `inputs`.
# To run some: lit-22 -v build/tests/compiler/FOLDER[/FILE]
configure_file(lit.cfg.in lit.site.cfg @ONLY)
add_test(NAME filecheck COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR})
