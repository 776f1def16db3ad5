add_executable(example-matrix-product matrix_product.cpp)
target_link_libraries(example-matrix-product PRIVATE OpenCL)
add_dependencies(example-matrix-product weft weftc)
