# Compiles each OpenCL C file of the builtin library, packs it, and joins the packs into one file for weftc to embed.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl)

# ccache knows no OpenCL, so the driver is told C and the compiler proper OpenCL C.
set(flags -x c -Xclang -x -Xclang cl -cl-std=CL3.0 --target=spir64 -emit-llvm
  -Xclang -finclude-default-header -Xclang -fdeclare-opencl-builtins
  -O1 -ffp-contract=off -cl-fp32-correctly-rounded-divide-sqrt -fno-strict-aliasing -fno-builtin
  -Wall -Wextra -Werror -Wno-unused-parameter -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include)

foreach(source IN LISTS sources)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${source})
  cmake_path(GET stem PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${stem}.bc DEPENDS ${source} DEPFILE ${stem}.d COMMENT "Compiling builtins ${source}"
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${WEFT_CLANG_ROOT}/bin/clang ${flags} -MD -MF ${stem}.d
            -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${stem}.bc)
  add_custom_command(OUTPUT ${stem}.pack DEPENDS ${stem}.bc weft-pack-builtins COMMENT "Packing builtins ${source}"
    COMMAND weft-pack-builtins ${stem}.bc -o ${stem}.pack)
  list(APPEND packs ${stem}.pack)
endforeach()

if(WEFT_NATIVE_BUILD)
  set(packs ${WEFT_NATIVE_BUILD}/kernels-builtin/builtins.pack)
endif()
add_custom_command(OUTPUT builtins.pack DEPENDS ${packs} COMMAND ${CMAKE_COMMAND} -E cat ${packs} > builtins.pack)

add_library(weft-builtin-packs STATIC embed.cpp builtins.pack)
set_source_files_properties(embed.cpp PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/builtins.pack)
target_compile_definitions(weft-builtin-packs PRIVATE WEFT_BUILTIN_PACKS="${CMAKE_CURRENT_BINARY_DIR}/builtins.pack")
