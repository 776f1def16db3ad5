weft_sources(sources .)
add_library(weft SHARED ${sources})
target_link_libraries(weft PRIVATE weft-api weft-runtime)
add_dependencies(weft weftc)

# The library is never unloaded, since applications call it from their destructors. It binds its own references to
# itself: the loader exports the same names.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(weft PRIVATE
  LINKER:--version-script=${exports},-Bsymbolic,--no-undefined,--as-needed,-z,nodelete)
set_property(TARGET weft APPEND PROPERTY LINK_DEPENDS ${exports})

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/vendors/weft.icd CONTENT "$<TARGET_FILE:weft>\n")

# The driver finds weftc at ../bin from its own folder, so both destinations are fixed.
set(WEFT_VENDORS_DIR /etc/OpenCL/vendors CACHE STRING "Where weft.icd is installed; may be relative to the prefix")
install(TARGETS weft weftc LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
install(FILES ${PROJECT_SOURCE_DIR}/include/weft/cl_extensions.h ${PROJECT_SOURCE_DIR}/include/weft/command_buffer_api.h
  DESTINATION include/weft)
# The prefix is only known when installing, since `cmake --install --prefix` may change it.
set(installed_icd ${CMAKE_CURRENT_BINARY_DIR}/weft.icd)
install(CODE "
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
  file(WRITE \"${installed_icd}\" \"\${prefix}/lib/$<TARGET_FILE_NAME:weft>\\n\")")
install(FILES ${installed_icd} DESTINATION ${WEFT_VENDORS_DIR})
