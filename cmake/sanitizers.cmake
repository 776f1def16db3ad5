# Builds the driver and the tests with sanitizers. CMakePresets.json has the values that are tested.
set(WEFT_SANITIZE "" CACHE STRING "The value of -fsanitize=, or empty for an ordinary build")
if(NOT WEFT_SANITIZE)
  return()
endif()

# The check of indirect calls reads a signature in front of the function, and a kernel's code has none.
add_compile_options(-fsanitize=${WEFT_SANITIZE} -fno-sanitize=function -fno-sanitize-recover=all
  -fno-omit-frame-pointer -gline-tables-only)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${WEFT_SANITIZE})

add_library(weft-sanitizer-options OBJECT ${CMAKE_CURRENT_LIST_DIR}/sanitizer_options.cpp)
target_compile_options(weft-sanitizer-options PRIVATE -fno-sanitize=all)
link_libraries($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:weft-sanitizer-options>>)

# weftc comes from the ordinary build. Nearly all of it is LLVM's libraries, which no sanitizer sees into, and its limit
# on the heap leaves no room for shadow memory.
include(ExternalProject)
ExternalProject_Add(weftc SOURCE_DIR ${PROJECT_SOURCE_DIR} BINARY_DIR ${PROJECT_SOURCE_DIR}/build BUILD_ALWAYS ON
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target weftc
  INSTALL_COMMAND ${CMAKE_COMMAND} -E copy_if_different bin/weftc ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/weftc)
