# The driver's own division of a loop, without the rest of the driver.
set(device ${PROJECT_SOURCE_DIR}/runtime/device)
add_library(weft-simulation STATIC simulation.cpp ${device}/crews.cpp ${device}/loop_shares.cpp)
target_link_libraries(weft-simulation PUBLIC weft-shared PRIVATE LLVMSupport)

add_executable(weft-simulate simulate.cpp)
target_link_libraries(weft-simulate PRIVATE weft-simulation)

set(embed_script ${PROJECT_SOURCE_DIR}/benchmarks/cmake/embed_kernels.cmake)
add_custom_command(OUTPUT embedded_kernels.cpp DEPENDS scaling.cl ${embed_script} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFILES=${CMAKE_CURRENT_SOURCE_DIR}/scaling.cl -DOUTPUT=embedded_kernels.cpp -P ${embed_script})

find_package(OpenCL REQUIRED)
set(harness device driver grid kernel opencl subprocess)
list(TRANSFORM harness REPLACE .+ ../harness/\\0.cpp)
add_executable(weft-scaling scaling.cpp timed_kernel.cpp embedded_kernels.cpp ${harness})
target_compile_definitions(weft-scaling PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(weft-scaling PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(weft-scaling PRIVATE OpenCL::OpenCL)
