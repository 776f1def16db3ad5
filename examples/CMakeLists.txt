function(weft_add_example name source)
  add_executable(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE OpenCL ${ARGN})
  add_dependencies(example-${name} weft)
endfunction()

weft_add_example(gl-wave gl_wave.cpp EGL GL)
weft_add_example(matrix-product matrix_product.cpp)
weft_add_example(recorded-pipeline recorded_pipeline.cpp weft-shared)
weft_add_example(shared-list shared_list.cpp weft-shared)

# The driver itself builds without MPI.
if(BUILD_TESTING)
  set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Use MPI's C interface only")
  find_package(MPI REQUIRED COMPONENTS CXX)
  weft_add_example(mpi-stencil mpi_stencil.cpp MPI::MPI_CXX)
endif()
