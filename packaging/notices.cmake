# The licences of what is compiled into Weft or packed with it, as the packages that it is built from state them.
function(install_notice name source)
  install(FILES ${source} RENAME ${name} DESTINATION ${documents}/notices COMPONENT notices EXCLUDE_FROM_ALL)
endfunction()

install(FILES copyright DESTINATION ${documents} COMPONENT notices EXCLUDE_FROM_ALL)
install_notice(gcc /usr/share/doc/libstdc++6/copyright)
install_notice(llvm /usr/share/doc/llvm-${LLVM_VERSION_MAJOR}-dev/copyright)
install_notice(onetbb /usr/share/doc/libtbb12/copyright)
install_notice(opencl-headers /usr/share/doc/opencl-c-headers/copyright)
install_notice(opencl-cpp-headers /usr/share/doc/opencl-clhpp-headers/copyright)
install_notice(spirv-headers /usr/share/doc/spirv-headers/copyright)

# Debian's file for LLVM leaves out two parts of it, whose terms open their headers.
foreach(part ConvertUTF xxhash)
  file(READ ${LLVM_INCLUDE_DIRS}/llvm/Support/${part}.h text)
  string(REGEX REPLACE "#ifndef LLVM_SUPPORT.*" "" terms "${text}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${part}.txt "${terms}")
  install_notice(llvm-${part} ${CMAKE_CURRENT_BINARY_DIR}/${part}.txt)
endforeach()
