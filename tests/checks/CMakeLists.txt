weft_add_test(checks ALSO_WITHOUT_DRAFTS LIBRARIES weft-spirv-cases LLVMSupport)
target_include_directories(test-checks SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})

# With a width that is set, the functions that are marked `noinline` are checked as subroutines.
weft_add_driver_test(checks-in-subroutines test-checks --gtest_filter=*AnnotatedKernel*)
set_property(TEST checks-in-subroutines APPEND PROPERTY ENVIRONMENT WEFT_VECTOR_WIDTH=8)
