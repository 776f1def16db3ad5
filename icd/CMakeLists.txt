weft_sources(sources .)
add_library(weft SHARED ${sources})
target_link_libraries(weft PRIVATE weft-api weft-runtime weft-tbb)
weft_make_portable(weft)
add_dependencies(weft weftc)

# The library is never unloaded, since applications call it from their destructors. It binds its own references to
# itself: the loader exports the same names.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(weft PRIVATE
  LINKER:--version-script=${exports},-Bsymbolic,-z,nodelete)
if(NOT WEFT_SANITIZE)  # A sanitizer's functions are in the application.
  target_link_options(weft PRIVATE LINKER:--no-undefined)
endif()
set_property(TARGET weft APPEND PROPERTY LINK_DEPENDS ${exports})

set_target_properties(weft PROPERTIES INSTALL_RPATH $ORIGIN/weft BUILD_WITH_INSTALL_RPATH ON)

# gdb learns of kernels through two local symbols, so an installation that strips the library keeps those.
set(strip ${CMAKE_CURRENT_BINARY_DIR}/strip)
file(CONFIGURE OUTPUT ${strip} @ONLY CONTENT [[#!/bin/sh
exec "@CMAKE_STRIP@" --keep-symbol=__jit_debug_descriptor --keep-symbol=__jit_debug_register_code "$@"
]])
file(CHMOD ${strip} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CMAKE_STRIP ${strip})

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/vendors/weft.icd CONTENT "$<TARGET_FILE:weft>\n")
