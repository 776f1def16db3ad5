# The licences of what is compiled into Weft or packed with it, as the packages that it is built from state them.
set(as_notice DESTINATION ${documents}/notices COMPONENT notices EXCLUDE_FROM_ALL)
install(FILES copyright DESTINATION ${documents} COMPONENT notices EXCLUDE_FROM_ALL)

function(install_notice name conda_package debian_package)
  if(IS_DIRECTORY ${WEFT_LLVM_ROOT}/conda-meta)
    # conda leaves a package's licences in its download cache, which may be cleaned before Weft is packed.
    file(GLOB record ${WEFT_LLVM_ROOT}/conda-meta/${conda_package}-[0-9]*.json)
    file(READ ${record} record)
    string(JSON package GET "${record}" extracted_package_dir)
    file(GLOB_RECURSE files ${package}/info/licenses/* ${package}/share/licenses/*)
  else()
    file(GLOB files ${CMAKE_SYSROOT}/usr/share/doc/${debian_package}/copyright)
  endif()
  if(files)
    execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${files} OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt)
  endif()
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt RENAME ${name} ${as_notice})
endfunction()

install_notice(gcc libstdcxx libstdc++6)
install_notice(llvm llvmdev llvm-${LLVM_VERSION_MAJOR}-dev)
install_notice(onetbb tbb libtbb12)
install_notice(opencl-headers opencl-headers opencl-c-headers)
install_notice(opencl-cpp-headers clhpp opencl-clhpp-headers)
install_notice(spirv-headers spirv-headers spirv-headers)
install_notice(zlib zlib zlib1g)
install_notice(zstd zstd libzstd1)

# The terms of these parts of LLVM open their headers, and are not in its licence file.
foreach(part ConvertUTF xxhash)
  file(READ ${LLVM_INCLUDE_DIRS}/llvm/Support/${part}.h text)
  string(REGEX REPLACE "#ifndef LLVM_SUPPORT.*" "" terms "${text}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${part}.txt "${terms}")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${part}.txt RENAME llvm-${part} ${as_notice})
endforeach()

# Neither conda-forge's LLVM nor its headers have the terms of its regular expressions, so these are copies from its source.
install(FILES notices/llvm-regex notices/llvm-strlcpy ${as_notice})
