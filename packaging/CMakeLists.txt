# What `cmake --install` puts in a prefix, and the packages that are made of it.
set(package weft-opencl-icd)
set(documents share/doc/${package})

include(manual_page.cmake)
include(notices.cmake)
include(registration.cmake)

add_custom_target(installed ALL DEPENDS weftc.1.gz weft weft-run example-matrix-product)

# In a conda environment, oneTBB must load the C++ library that lies beside the driver. The system's would take its place
# for the whole process, and other drivers need a newer one. Only DT_RPATH also holds for what the driver's libraries need.
set_property(TARGET weft APPEND PROPERTY INSTALL_RPATH $ORIGIN)
target_link_options(weft PRIVATE LINKER:--disable-new-dtags)

# The driver finds weftc at ../bin from its own folder, so these destinations are fixed.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME driver)
install(TARGETS weft weftc weft-run LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
install(TARGETS example-matrix-product DESTINATION libexec/weft)
install(FILES ../include/weft/cl_extensions.h ../include/weft/cl_vendor_extensions.h
  ../include/weft/command_buffer_api.h DESTINATION include/weft)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/weftc.1.gz DESTINATION share/man/man1)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})

# The list that `sudo cmake --install` leaves belongs to root, and a later installation could not overwrite it.
install(CODE "file(REMOVE \"${PROJECT_BINARY_DIR}/install_manifest.txt\")" COMPONENT manifest)

include(system_packages.cmake)
