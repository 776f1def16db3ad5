# The settings with which cpack makes the archive, the Debian package and the RPM.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME ${package})
set(CPACK_PACKAGE_CONTACT "The Weft maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Weft runs OpenCL applications on the processor's cores and vector units.
It compiles OpenCL C and SPIR-V itself, and needs no compiler or linker.")
set(CPACK_PACKAGE_FILE_NAME weft-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/components.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_WEFT_BUILD ${PROJECT_BINARY_DIR})

# The packages need the C library that they were built against.
find_file(glibc_features features.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
file(STRINGS ${glibc_features} glibc REGEX "define[ \t]+__GLIBC_MINOR__")
string(REGEX REPLACE ".*[^0-9]" 2. glibc "${glibc}")

set(debian_name_of_aarch64 arm64)
set(debian_name_of_x86_64 amd64)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE ${debian_name_of_${CMAKE_SYSTEM_PROCESSOR}})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= ${glibc}), libstdc++6, ocl-icd-libopencl1 | libopencl1")
if(NOT WEFT_BUNDLE_TBB)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libtbb12")
endif()
set(CPACK_DEBIAN_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)

set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_COMPRESSION_TYPE gzip)
set(CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION /etc/OpenCL /etc/OpenCL/vendors /usr/share/man /usr/share/man/man1)
set(CPACK_RPM_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_RPM_PACKAGE_GROUP "System Environment/Libraries")
set(CPACK_RPM_PACKAGE_LICENSE Apache-2.0)
set(CPACK_RPM_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
# rpmbuild would offer the private libraries to other packages, and strip the symbols that gdb needs.
set(CPACK_RPM_PACKAGE_AUTOREQPROV no)
set(CPACK_RPM_PACKAGE_REQUIRES "glibc >= ${glibc}, libstdc++(x86-64), libOpenCL.so.1()(64bit)")
set(CPACK_RPM_SPEC_MORE_DEFINE "%define __spec_install_post /bin/true\n%define _build_id_links none")
string(APPEND CPACK_RPM_SPEC_MORE_DEFINE "\n%define _buildhost localhost")
set(CPACK_PACKAGE_RELOCATABLE OFF)
include(CPack)
