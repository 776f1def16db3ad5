weft_add_test(sharing)
