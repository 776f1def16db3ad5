weft_add_test(programs)
