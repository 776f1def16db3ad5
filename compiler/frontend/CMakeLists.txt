# Apart from the rest, since the builtin library goes through it while Weft is built.
add_library(weft-opaque-types STATIC opaque_types.cpp)
target_link_libraries(weft-opaque-types PUBLIC weft-shared LLVMCore PRIVATE LLVMTransformUtils)

# The headers that programs see are compiled into weftc, which then needs no file at run time.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS headers/*.h)
set(clang_header ${WEFT_LLVM_ROOT}/lib/clang/${LLVM_VERSION_MAJOR}/include/opencl-c-base.h)
foreach(header IN LISTS clang_header headers)
  file(READ ${header} text)
  string(REGEX REPLACE "^.*/(headers|include)/" "" name ${header})
  string(APPEND entries "{\"${name}\", R\"header(${text})header\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endforeach()
configure_file(embedded_headers.cpp.in embedded_headers.cpp @ONLY)

# Debian's ClangConfig.cmake insists on tools that Weft does not need, so the libraries are named by path.
set(clang_libraries CodeGen Frontend Options Driver Parse Serialization Sema APINotes Analysis AnalysisLifetimeSafety
  ASTMatchers Edit AST Lex Basic Support)
list(TRANSFORM clang_libraries REPLACE .+ ${WEFT_LLVM_ROOT}/lib/libclang\\0.a)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_path(WEFT_SPIRV_GRAMMAR spirv.core.grammar.json PATH_SUFFIXES spirv/unified1 REQUIRED)
set(generator ${PROJECT_SOURCE_DIR}/compiler/spirv/generate_grammar.py)
add_custom_command(OUTPUT spirv_grammar.cpp DEPENDS ${generator} ${WEFT_SPIRV_GRAMMAR}/spirv.core.grammar.json
  COMMAND Python3::Interpreter ${generator} ${WEFT_SPIRV_GRAMMAR} spirv_grammar.cpp)

# The front ends and the kernel compiler both change debug information.
add_library(weft-source-lines STATIC ../ir/source_lines.cpp)
target_link_libraries(weft-source-lines PUBLIC weft-shared LLVMCore)

weft_sources(sources . ../portable ../spirv ../requests)
list(FILTER sources EXCLUDE REGEX opaque_types)
add_library(weft-frontend STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded_headers.cpp spirv_grammar.cpp)
target_link_libraries(weft-frontend PUBLIC weft-protocol LLVMCore PRIVATE
  weft-opaque-types weft-source-lines weft-builtins weft-services ${clang_libraries}
  LLVMBitReader LLVMBitWriter LLVMCoverage LLVMFrontendDriver LLVMFrontendHLSL LLVMFrontendOpenMP LLVMLinker LLVMOption
  LLVMPasses LLVMPlugins LLVMTransformUtils LLVMWindowsDriver)
