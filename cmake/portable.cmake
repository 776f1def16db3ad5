# What lets the installed files run on a system that is older than the one they were built on.

# LLVM's libraries need zlib and zstd, which an old system may lack.
find_library(WEFT_STATIC_ZLIB libz.a REQUIRED)
find_library(WEFT_STATIC_ZSTD libzstd.a REQUIRED)
get_target_property(libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE "^ZLIB::.*" ${WEFT_STATIC_ZLIB})
list(TRANSFORM libraries REPLACE "^zstd::.*" ${WEFT_STATIC_ZSTD})
list(FILTER libraries EXCLUDE REGEX "libz3")  # Debian names it by an absolute path, and Weft does not use it.
set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})

# Makes a program or library that is installed carry its C++ library, and name no folder of this machine.
function(weft_make_portable target)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  if(WEFT_SANITIZE)
    return()
  endif()
  # The C++ library refers to threads only weakly, and fails without them.
  target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--push-state,--no-as-needed,-lpthread,--pop-state)
  # Arithmetic comes from the static libgcc, since old shared ones lack half. The unwinder must stay the process's.
  target_link_libraries(${target} PRIVATE gcc)
  # conda's Clang is configured to put its own folder in every search path.
  if(WEFT_CONDA_SYSROOT)
    target_link_options(${target} PRIVATE --no-default-config --sysroot=${WEFT_CONDA_SYSROOT} -L${WEFT_LLVM_ROOT}/lib)
  endif()
endfunction()
