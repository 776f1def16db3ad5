# Defaults that must be set before project(). Each yields to a value that the user gives.
if(NOT WEFT_LLVM_ROOT)
  find_program(llvm_config NAMES llvm-config-22 llvm-config NAMES_PER_DIR NO_CACHE REQUIRED)
  execute_process(COMMAND ${llvm_config} --prefix OUTPUT_VARIABLE llvm_root OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(WEFT_LLVM_ROOT ${llvm_root} CACHE PATH "The LLVM 22 installation that Weft links")
endif()
set(WEFT_CLANG_ROOT ${WEFT_LLVM_ROOT} CACHE PATH "The LLVM 22 installation whose programs build Weft")
if(NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER ${WEFT_CLANG_ROOT}/bin/clang CACHE FILEPATH "")
  set(CMAKE_CXX_COMPILER ${WEFT_CLANG_ROOT}/bin/clang++ CACHE FILEPATH "")
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")

# A conda environment has all the other libraries beside LLVM, and the C library in a folder of its own.
list(APPEND CMAKE_PREFIX_PATH ${WEFT_LLVM_ROOT})
file(GLOB WEFT_CONDA_SYSROOT ${WEFT_LLVM_ROOT}/*-conda-linux-gnu/sysroot)

find_program(WEFT_CCACHE ccache)
if(WEFT_CCACHE)
  # Without the sloppiness, ccache caches nothing that uses a precompiled header. Clones must not share their
  # results, because such a header names the files of the clone that made it.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_BASEDIR= ${WEFT_CCACHE})
endif()
