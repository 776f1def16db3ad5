weft_add_test(command-buffers)
if(WEFT_SANITIZE)
  target_link_options(test-command-buffers PRIVATE -fno-sanitize-link-c++-runtime)  # It has its own `new`.
endif()
weft_add_driver_test(recorded-pipeline example-recorded-pipeline)
