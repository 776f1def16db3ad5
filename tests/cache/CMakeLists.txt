weft_add_test(cache)
