weft_add_test(images)
