# A second weftc under checked/, whose kernel compiler has assertions, AddressSanitizer and UBSan, with a copy of the
# driver that finds it. The front end and the tests are those of the ordinary build, which keeps this one short.
set(prefix ${PROJECT_BINARY_DIR}/checked)
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr,function)

add_executable(checked-weftc EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/checked_compiler.cpp)
foreach(original weftc weft-kernel-compiler)
  get_target_property(sources ${original} SOURCES)
  target_sources(checked-weftc PRIVATE ${sources})
  foreach(source IN LISTS sources)
    foreach(property COMPILE_DEFINITIONS SKIP_PRECOMPILE_HEADERS)
      get_property(value SOURCE ${source} TARGET_DIRECTORY ${original} PROPERTY ${property})
      set_property(SOURCE ${source} PROPERTY ${property} ${value})
    endforeach()
  endforeach()
  get_target_property(libraries ${original} LINK_LIBRARIES)
  list(REMOVE_ITEM libraries weft-kernel-compiler)
  target_link_libraries(checked-weftc PRIVATE ${libraries})
endforeach()

set_target_properties(checked-weftc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${prefix}/bin EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(checked-weftc PRIVATE _GLIBCXX_ASSERTIONS WEFT_LLVM_ROOT="${WEFT_LLVM_ROOT}")
# Nearly all of a compilation's time is spent in LLVM's libraries, so optimizing would only slow the build.
target_compile_options(checked-weftc PRIVATE -O0 -UNDEBUG -gline-tables-only ${sanitizers})
target_link_options(checked-weftc PRIVATE ${sanitizers} LINKER:--build-id=fast,--wrap=setrlimit
  $<TARGET_PROPERTY:weft-kernel-compiler,INTERFACE_LINK_OPTIONS>)

file(GENERATE OUTPUT ${prefix}/weft.icd CONTENT "${prefix}/lib/$<TARGET_FILE_NAME:weft>\n")
add_custom_target(checked-driver DEPENDS checked-weftc weft
  COMMAND ${CMAKE_COMMAND} -E create_symlink checked-weftc ${prefix}/bin/weftc
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:weft> ${prefix}/lib/$<TARGET_FILE_NAME:weft>
  COMMAND ${CMAKE_COMMAND} -E create_symlink ../../lib/weft ${prefix}/lib/weft)
add_custom_target(checked-random-kernels DEPENDS checked-driver USES_TERMINAL
  COMMAND ${CMAKE_COMMAND} -E env OCL_ICD_VENDORS=${prefix}/weft.icd $<TARGET_FILE:random-kernels> --seed=401 --count=200)
