add_executable(example-matrix-product matrix_product.cpp)
target_link_libraries(example-matrix-product PRIVATE OpenCL)
add_dependencies(example-matrix-product weft)

add_executable(example-recorded-pipeline recorded_pipeline.cpp)
target_link_libraries(example-recorded-pipeline PRIVATE OpenCL weft-shared)
add_dependencies(example-recorded-pipeline weft)
