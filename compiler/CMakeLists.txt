add_subdirectory(builtins)
add_subdirectory(frontend)
add_subdirectory(kernel)
add_subdirectory(main)
