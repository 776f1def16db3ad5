# cpack reads this once for each kind of package. The archive names no path, so that it works wherever it is unpacked.
set(components_of_DEB driver notices registration)
set(components_of_RPM driver notices registration)
set(components_of_TGZ driver notices)

set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component IN LISTS components_of_${CPACK_GENERATOR})
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${CPACK_WEFT_BUILD} Weft ${component} /)
endforeach()
