weft_add_test(builtin-library LIBRARIES weft-builtins LLVMAsmParser)
