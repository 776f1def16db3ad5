weft_sources(sources .)
add_executable(weftc ${sources})
target_link_libraries(weftc PRIVATE weft-frontend weft-kernel-compiler LLVMAsmParser)
# The build id keys the cache. Fixed addresses and a static C++ runtime spare each start milliseconds of relocation.
target_link_options(weftc PRIVATE LINKER:--build-id=fast -no-pie -static-libgcc)
weft_make_portable(weftc)
set_property(SOURCE tool.cpp APPEND PROPERTY COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")
