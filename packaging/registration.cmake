# Installs weft.icd, which tells the ICD loader where the driver is. A prefix other than the system's keeps the file to
# itself, so that installing there needs no root and changes nothing for other users.
set(system_vendors /etc/OpenCL/vendors)
set(WEFT_VENDORS_DIR ${system_vendors} CACHE STRING "Where weft.icd is installed; may be relative to the prefix")

# The prefix is only known when installing, since `cmake --install --prefix` may change it.
string(CONFIGURE [[
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
  set(vendors "@WEFT_VENDORS_DIR@")
  if(vendors STREQUAL "@system_vendors@" AND NOT prefix MATCHES "^/usr(/local)?/?$")
    set(vendors etc/OpenCL/vendors)
  endif()
  cmake_path(ABSOLUTE_PATH vendors BASE_DIRECTORY "${prefix}")
  cmake_path(APPEND prefix lib "$<TARGET_FILE_NAME:weft>" OUTPUT_VARIABLE library)
  file(WRITE "@CMAKE_CURRENT_BINARY_DIR@/weft.icd" "${library}\n")
  file(REMOVE "$ENV{DESTDIR}${vendors}/weft.icd")  # Or one written in the same second would pass for up to date.
  file(INSTALL "@CMAKE_CURRENT_BINARY_DIR@/weft.icd" DESTINATION "${vendors}")
  file(REMOVE "@CMAKE_CURRENT_BINARY_DIR@/weft.icd")  # After `sudo` it would belong to root.
]] register @ONLY)
install(CODE "${register}" COMPONENT registration)
