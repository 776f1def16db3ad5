# The launch-time half of the compiler: from a portable module and launch facts to machine code.
weft_sources(sources . ../ir ../target ../analysis ../kernel ../lowering ../checks ../regions ../planning ../rewrites
  ../loops ../widening ../peepholes ../abi ../debugging)
list(FILTER sources EXCLUDE REGEX "/source_lines\\.cpp$")
add_library(weft-kernel-compiler STATIC ${sources})
target_link_libraries(weft-kernel-compiler PUBLIC
  weft-shared weft-builtins weft-services weft-source-lines LLVMPasses LLVMDebugInfoDWARF
  LLVMX86CodeGen LLVMX86Desc LLVMX86Info LLVMAArch64CodeGen LLVMAArch64Desc LLVMAArch64Info)

# ir/llvm_repairs.cpp takes the place of llvm::matchSelectPattern.
set(repaired _ZN4llvm18matchSelectPatternEPNS_5ValueERS1_S2_PNS_11Instruction7CastOpsEj)
set_property(SOURCE ../ir/llvm_repairs.cpp APPEND PROPERTY COMPILE_DEFINITIONS WEFT_MATCH_SELECT_PATTERN="${repaired}")
set_property(SOURCE ../ir/llvm_repairs.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
target_link_options(weft-kernel-compiler INTERFACE LINKER:--wrap=${repaired})
