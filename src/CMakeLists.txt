weft_sources(sources .)
add_library(weft-api OBJECT ${sources})
target_link_libraries(weft-api PUBLIC weft-shared PRIVATE weft-protocol)
set_property(SOURCE platform/identity.cpp APPEND PROPERTY COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")
