# weft-run, which starts a command on this installation of the driver.
weft_sources(sources .)
add_executable(weft-run ${sources})
target_link_libraries(weft-run PRIVATE weft-protocol LLVMSupport)
target_link_options(weft-run PRIVATE LINKER:--as-needed)
set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")
add_dependencies(weft-run weft)
