# weft-run, which starts a command on this installation of the driver.
weft_sources(sources .)
add_executable(weft-run ${sources})
target_link_libraries(weft-run PRIVATE weft-protocol LLVMSupport)
weft_make_portable(weft-run)
set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")
add_dependencies(weft-run weft)
