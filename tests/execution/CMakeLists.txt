weft_add_test(execution)
