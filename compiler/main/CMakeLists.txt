weft_sources(sources .)
add_executable(weftc ${sources})
target_link_libraries(weftc PRIVATE weft-frontend weft-kernel-compiler LLVMAsmParser)
# The build id keys the cache. Fixed addresses spare each start the relocation of some megabytes.
target_link_options(weftc PRIVATE LINKER:--build-id=fast LINKER:--as-needed -no-pie)
