# What a program asks of the driver: printf and its own variables.
weft_sources(sources .)
add_library(weft-services STATIC ${sources})
target_link_libraries(weft-services PUBLIC weft-shared LLVMCore)
