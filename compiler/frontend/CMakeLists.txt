# Apart from the rest, since the builtin library goes through it while Weft is built.
add_library(weft-opaque-types STATIC opaque_types.cpp)
target_link_libraries(weft-opaque-types PUBLIC weft-shared LLVMCore PRIVATE LLVMTransformUtils)
