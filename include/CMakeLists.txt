# The headers that the driver and the compiler share.
add_library(weft-shared INTERFACE)
target_include_directories(weft-shared INTERFACE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(weft-shared SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

# The code behind weft/protocol.h, weft/serialization.h, weft/program_binary.h and weft/target.h.
weft_sources(sources protocol)
add_library(weft-protocol STATIC ${sources})
target_link_libraries(weft-protocol PUBLIC weft-shared LLVMBinaryFormat LLVMSupport PRIVATE LLVMObject LLVMTargetParser)
