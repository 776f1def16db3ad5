find_package(SPIRV-Tools REQUIRED CONFIG)

add_library(weft-spirv-cases STATIC cases.cpp spirv_test.cpp)
target_link_libraries(weft-spirv-cases PUBLIC weft-test-support PRIVATE
  $<TARGET_NAME_IF_EXISTS:SPIRV-Tools-static> $<TARGET_NAME_IF_EXISTS:SPIRV-Tools>)

weft_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(cases|spirv_test)\\.cpp$")
weft_add_test(spirv SOURCES ${sources} LIBRARIES weft-spirv-cases)
