add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test ${PROJECT_BINARY_DIR})
add_test(NAME packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages_test ${PROJECT_BINARY_DIR} ${PROJECT_VERSION})
# Both have the build write its weft.icd.
set_tests_properties(install packages PROPERTIES RESOURCE_LOCK installation)
