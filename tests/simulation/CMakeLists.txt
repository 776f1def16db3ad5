add_executable(test-simulation simulation_test.cpp)
target_link_libraries(test-simulation PRIVATE weft-simulation GTest::gtest_main)
add_test(NAME simulation COMMAND test-simulation)
