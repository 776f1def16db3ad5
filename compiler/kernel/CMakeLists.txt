# The launch-time half of the compiler: from a portable module and launch facts to machine code.
weft_sources(sources . ../ir ../lowering ../analysis ../regions ../vectorizer ../backend)
add_library(weft-kernel-compiler STATIC ${sources})
target_link_libraries(weft-kernel-compiler PUBLIC
  weft-shared weft-builtins weft-services LLVMPasses
  LLVMX86CodeGen LLVMX86Desc LLVMX86Info LLVMAArch64CodeGen LLVMAArch64Desc LLVMAArch64Info)
