weft_add_test(builtins)
