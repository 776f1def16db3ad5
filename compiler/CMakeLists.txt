add_subdirectory(frontend)
add_subdirectory(kernel)
