# What `cmake --install` puts in a prefix, and the two packages that `cpack` makes of it.
set(package weft-opencl-icd)
set(documents share/doc/${package})

include(manual_page.cmake)
include(registration.cmake)

add_custom_target(installed ALL DEPENDS weftc.1.gz weft weft-run example-matrix-product)

# The driver finds weftc at ../bin from its own folder, so these destinations are fixed.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME driver)
install(TARGETS weft weftc weft-run LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
install(TARGETS example-matrix-product DESTINATION libexec/weft)
install(FILES ../include/weft/cl_extensions.h ../include/weft/cl_vendor_extensions.h
  ../include/weft/command_buffer_api.h DESTINATION include/weft)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/weftc.1.gz DESTINATION share/man/man1)
install(FILES ../README.md ../LICENSE DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})

# The list that `sudo cmake --install` leaves belongs to root, and a later installation could not overwrite it.
install(CODE "file(REMOVE \"${PROJECT_BINARY_DIR}/install_manifest.txt\")" COMPONENT manifest)


set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME ${package})
set(CPACK_PACKAGE_CONTACT "The Weft maintainers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME weft-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/components.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_WEFT_BUILD ${PROJECT_BINARY_DIR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Weft runs OpenCL applications on the processor's cores and vector units.
It compiles OpenCL C and SPIR-V itself, and needs no compiler or linker.")
set(CPACK_DEBIAN_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
