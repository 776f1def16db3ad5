weft_add_test(command-buffers)
weft_add_driver_test(recorded-pipeline example-recorded-pipeline)
