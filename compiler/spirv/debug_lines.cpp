#include "compiler/spirv/debug_lines.h"

namespace weft::compiler::spirv {

DebugLines::DebugLines(Reader& reader)
    : reader(reader), debug(reader.module), unknownFile(debug.createFile("<spir-v>", ".")) {
  debug.createCompileUnit(llvm::dwarf::DW_LANG_OpenCL, unknownFile, "weftc", /*isOptimized=*/true, /*Flags=*/"",
                          /*RV=*/0, /*SplitName=*/"", llvm::DICompileUnit::LineTablesOnly);
  reader.module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

void DebugLines::follow() {
  llvm::Function* function = reader.function;
  if (!function || function->empty()) return reader.builder.SetCurrentDebugLocation({});
  if (!function->getSubprogram())
    function->setSubprogram(debug.createFunction(unknownFile, function->getName(), "", unknownFile, /*LineNo=*/0,
                                                 debug.createSubroutineType(debug.getOrCreateTypeArray({})),
                                                 /*ScopeLine=*/0, llvm::DINode::FlagZero,
                                                 llvm::DISubprogram::SPFlagDefinition));
  llvm::DIScope* scope = function->getSubprogram();
  if (reader.current.opcode == spv::OpLine) {
    llvm::DIFile* file = debug.createFile(reader.declaration(reader.word(0), spv::OpString).operands.text(), ".");
    reader.builder.SetCurrentDebugLocation(llvm::DILocation::get(reader.context, reader.word(1), reader.word(2),
                                                                 debug.createLexicalBlockFile(scope, file)));
  } else if (reader.current.opcode == spv::OpNoLine || reader.current.opcode == spv::OpLabel) {
    reader.builder.SetCurrentDebugLocation(llvm::DILocation::get(reader.context, 0, 0, scope));
  }
}

}  // namespace weft::compiler::spirv
