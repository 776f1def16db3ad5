find_package(SPIRV-Tools REQUIRED CONFIG)
weft_add_test(spirv LIBRARIES SPIRV-Tools-static)
