weft_add_test(contexts)
