# Version 2.0.16 of Khronos's C++ bindings does not compile as C++20.
set(CMAKE_CXX_STANDARD 17)

function(weft_add_example name source)
  add_executable(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE OpenCL ${ARGN})
  add_dependencies(example-${name} weft)
endfunction()

weft_add_example(gl-wave gl_wave.cpp EGL GL)
weft_add_example(matrix-product matrix_product.cpp)
weft_add_example(recorded-pipeline recorded_pipeline.cpp weft-shared)
weft_add_example(shared-list shared_list.cpp weft-shared)

# This one is installed. Until then it uses the toolchain's ICD loader, since the system may have none.
weft_make_portable(example-matrix-product)
set_target_properties(example-matrix-product PROPERTIES BUILD_RPATH ${WEFT_LLVM_ROOT}/lib)

# The driver itself builds without MPI.
if(BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING)
  set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Use MPI's C interface only")
  find_package(MPI REQUIRED COMPONENTS CXX)
  weft_add_example(mpi-stencil mpi_stencil.cpp MPI::MPI_CXX)
endif()
