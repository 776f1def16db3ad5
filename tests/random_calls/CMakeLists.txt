weft_add_test(random-calls)
