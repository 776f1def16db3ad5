weft_sources(sources .)
add_executable(random-kernels ${sources})
target_link_libraries(random-kernels PRIVATE weft-test-support LLVMSupport)
target_compile_options(random-kernels PRIVATE -O1)

# Two halves, so that they run side by side.
weft_add_driver_test(random-kernels-1 random-kernels --seed=1 --count=200)
weft_add_driver_test(random-kernels-2 random-kernels --seed=201 --count=200)
