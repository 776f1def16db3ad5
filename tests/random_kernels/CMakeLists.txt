weft_sources(sources tree host generator runner)
add_library(weft-random-kernels STATIC ${sources})
target_link_libraries(weft-random-kernels PUBLIC weft-test-support)
target_compile_definitions(weft-random-kernels PRIVATE WEFT_SPIRV_LAYER="$<TARGET_FILE:weft-through-spirv>")
target_compile_options(weft-random-kernels PRIVATE -O2)

add_executable(random-kernels main.cpp)
target_link_libraries(random-kernels PRIVATE weft-random-kernels LLVMSupport)
add_dependencies(random-kernels weft-through-spirv)

# Two halves, so that they run side by side.
weft_add_driver_test(random-kernels-1 random-kernels --seed=1 --count=200 --without=locks,out-of-range-casts,warps)
weft_add_driver_test(random-kernels-2 random-kernels --seed=201 --count=200 --without=locks,out-of-range-casts,warps)
weft_add_driver_test(random-kernels-checked random-kernels --seed=401 --count=20 --configurations=1 --check)
weft_add_driver_test(random-kernels-mutated random-kernels --seed=501 --count=20 --configurations=1 --check --mutate
  --with=groups,barriers)

weft_add_test(oracle SOURCES oracle_test.cpp LIBRARIES weft-random-kernels)
