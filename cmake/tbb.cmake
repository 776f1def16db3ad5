# The target weft-tbb, which is the oneTBB that the driver uses.
#
# A process holds only one library of a name, and binds a symbol to its first definition. So whichever of the application
# and the driver loads oneTBB first would force its version on the other. The driver's copy therefore has another name,
# and another namespace for its symbols. It lies in lib/weft, in the build folder as in an installation.
option(WEFT_BUNDLE_TBB "Give the driver a copy of oneTBB that the application does not see" OFF)
find_package(TBB REQUIRED CONFIG)
add_library(weft-tbb INTERFACE)
set(allocator $<TARGET_FILE:TBB::tbbmalloc>)

if(WEFT_BUNDLE_TBB)
  find_program(WEFT_PATCHELF patchelf REQUIRED)
  set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/weft)
  set(scheduler ${folder}/libweft-tbb.so)
  set(allocator ${folder}/libtbbmalloc.so.2)
  get_target_property(original_scheduler TBB::tbb LOCATION)
  get_target_property(original_allocator TBB::tbbmalloc LOCATION)

  execute_process(COMMAND ${CMAKE_NM} --dynamic --defined-only --just-symbol-name ${original_scheduler}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "_Z[A-Z]*3tbb[^\n]*" symbols "${symbols}")
  foreach(symbol IN LISTS symbols)
    string(REPLACE 3tbb 8weft_tbb renamed ${symbol})
    string(APPEND renames "${symbol} ${renamed}\n")
  endforeach()
  file(CONFIGURE OUTPUT tbb_symbols.txt CONTENT "${renames}")

  add_custom_command(OUTPUT ${scheduler} ${allocator} DEPENDS tbb_symbols.txt VERBATIM COMMENT "Copying oneTBB"
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${CMAKE_STRIP} ${original_allocator} -o ${allocator}
    COMMAND ${CMAKE_STRIP} ${original_scheduler} -o ${scheduler}
    COMMAND ${WEFT_PATCHELF} --rename-dynamic-symbols tbb_symbols.txt ${scheduler}
    COMMAND ${WEFT_PATCHELF} --set-soname libweft-tbb.so ${scheduler})
  add_custom_target(weft-tbb-copy DEPENDS ${scheduler} ${allocator})
  add_dependencies(weft-tbb weft-tbb-copy)
  target_compile_definitions(weft-tbb INTERFACE tbb=weft_tbb)
  target_include_directories(weft-tbb SYSTEM INTERFACE $<TARGET_PROPERTY:TBB::tbb,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(weft-tbb INTERFACE ${scheduler})
  install(FILES ${scheduler} ${allocator} DESTINATION lib/weft COMPONENT driver)
else()
  target_link_libraries(weft-tbb INTERFACE TBB::tbb)
endif()

# oneTBB would load its allocator at the first large launch, and glibc crashes if memory runs out in the middle of that.
target_link_options(weft-tbb INTERFACE LINKER:--push-state,--no-as-needed,${allocator},--pop-state)
