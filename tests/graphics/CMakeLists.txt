weft_sources(sources .)
add_executable(test-graphics ${sources})
target_link_libraries(test-graphics PRIVATE weft-test-support EGL GL X11 vulkan)

# The server would reset after each test, and refuse the next one meanwhile.
weft_add_driver_test(graphics NEEDING xvfb-run
  xvfb-run --auto-servernum "--server-args=-screen 0 64x64x24 -noreset" $<TARGET_FILE:test-graphics>)
weft_add_driver_test(graphics-example NEEDING xvfb-run $<TARGET_FILE:example-gl-wave>)
# A machine with a GPU tests the same as one without.
set_property(TEST graphics graphics-example APPEND PROPERTY ENVIRONMENT LIBGL_ALWAYS_SOFTWARE=1)
