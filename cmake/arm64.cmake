# Cross-builds for AArch64, against the libraries in CMAKE_SYSROOT. What has to be run at build time comes from the
# native build: the builtin library, which is portable IR, and weftc's manual page.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)
set(CMAKE_CXX_COMPILER_TARGET aarch64-linux-gnu)
set(CMAKE_LINKER_TYPE LLD)

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

set(WEFT_NATIVE_BUILD ${CMAKE_CURRENT_LIST_DIR}/../build)
