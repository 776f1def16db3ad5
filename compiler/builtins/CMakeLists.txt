# The tool that packs the builtin library at build time, and the code that links it into kernels.
add_executable(weft-pack-builtins packer/main.cpp)
target_link_libraries(weft-pack-builtins PRIVATE weft-opaque-types LLVMBitReader LLVMBitWriter LLVMTransformUtils)

add_library(weft-builtins STATIC library.cpp)
target_link_libraries(weft-builtins PUBLIC weft-shared PRIVATE weft-builtin-packs LLVMBitReader LLVMLinker)
