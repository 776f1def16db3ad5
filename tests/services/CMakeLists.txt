weft_add_test(services)
