// Puts the packed library into weftc, between two symbols that compiler/builtins/library.cpp reads.
asm(".pushsection .rodata.weft_builtins, \"a\"\n"
    ".balign 4\n"
    ".globl weftBuiltinsBegin, weftBuiltinsEnd\n"
    ".hidden weftBuiltinsBegin, weftBuiltinsEnd\n"
    "weftBuiltinsBegin:\n"
    ".incbin \"" WEFT_BUILTIN_PACKS
    "\"\n"
    "weftBuiltinsEnd:\n"
    ".popsection");
