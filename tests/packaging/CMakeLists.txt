set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(archive ${CMAKE_CURRENT_BINARY_DIR}/archive)
add_test(NAME install COMMAND ${here}/install_test ${PROJECT_BINARY_DIR})
add_test(NAME packages COMMAND ${here}/packages_test ${PROJECT_BINARY_DIR} ${PROJECT_VERSION} ${archive})
# Both have the build write its weft.icd.
set_tests_properties(install packages PROPERTIES RESOURCE_LOCK installation)
set_tests_properties(packages PROPERTIES FIXTURES_SETUP archive)

foreach(case failing_apt old_kernel two_sysroots)
  string(REPLACE _ - name scripts-${case})
  add_test(NAME ${name} COMMAND ${here}/scripts_test ${case})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(WEFT_CONDA_SYSROOT)
  add_test(NAME portability COMMAND ${here}/portability_test ${archive} ${PROJECT_SOURCE_DIR} ${WEFT_LLVM_ROOT})
  add_test(NAME old-glibc COMMAND ${here}/old_glibc_test ${archive} ${WEFT_CONDA_SYSROOT} ${WEFT_LLVM_ROOT}/lib)
  set_tests_properties(portability old-glibc PROPERTIES FIXTURES_REQUIRED archive SKIP_RETURN_CODE 77)
  # The installed example takes the system's ICD loader, and the system may have none.
  set_property(TEST install packages PROPERTY ENVIRONMENT LD_PRELOAD=${WEFT_LLVM_ROOT}/lib/libOpenCL.so.1)
endif()
