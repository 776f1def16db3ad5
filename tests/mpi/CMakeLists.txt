set(launch ${CMAKE_CURRENT_SOURCE_DIR}/launch)

foreach(ranks 1 2 4)
  weft_add_driver_test(mpi-stencil-${ranks} ${launch} ${ranks} $<TARGET_FILE:example-mpi-stencil>)
endforeach()

add_executable(test-rank rank_test.cpp)
target_link_libraries(test-rank PRIVATE weft-test-support)
weft_add_driver_test(mpi-cores
  ${launch} 2 --bind-to hwthread:overload-allowed $<TARGET_FILE:test-rank> --gtest_filter=BoundRank.*)
weft_add_driver_test(mpi-cache ${CMAKE_CURRENT_SOURCE_DIR}/shared_cache_test ${launch} $<TARGET_FILE:test-rank>)
