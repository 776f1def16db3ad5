# Defaults that must be set before project(). Each yields to a value that the user gives.
set(WEFT_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "The LLVM 22 installation that Weft is built with and links")
if(NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER ${WEFT_LLVM_ROOT}/bin/clang CACHE FILEPATH "")
  set(CMAKE_CXX_COMPILER ${WEFT_LLVM_ROOT}/bin/clang++ CACHE FILEPATH "")
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")

find_program(WEFT_CCACHE ccache)
if(WEFT_CCACHE)
  # Without this, ccache caches nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${WEFT_CCACHE})
endif()
