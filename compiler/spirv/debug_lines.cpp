#include "compiler/spirv/debug_lines.h"

#include "compiler/portable/portable_target.h"

namespace weft::compiler::spirv {

DebugLines::DebugLines(Reader& reader)
    : reader(reader), debug(reader.module), unknownFile(debug.createFile("<spir-v>", ".")) {
  debug.createCompileUnit(llvm::dwarf::DW_LANG_OpenCL, unknownFile, "weftc", /*isOptimized=*/true, /*Flags=*/"",
                          /*RV=*/0);
  reader.module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

llvm::DIFile* DebugLines::fileOf(Id name) {
  llvm::DIFile*& file = files[name];
  if (!file) file = debug.createFile(reader.declaration(name, spv::OpString).operands.text(), ".");
  return file;
}

void DebugLines::noteSource(llvm::ArrayRef<Instruction> rest) {
  const Operands source = rest.consume_front().operands;
  if (source.size() < 4) return;
  std::string text = source.from(3).text().str();
  while (!rest.empty() && rest.front().opcode == spv::OpSourceContinued) text += rest.consume_front().operands.text();
  llvm::DIFile* withText = debug.createFile(fileOf(source[2])->getFilename(), ".", std::nullopt, text);
  files[source[2]] = withText;
}

/// It begins at its first OpLine.
llvm::DISubprogram* DebugLines::describeFunction(llvm::ArrayRef<Instruction> rest) {
  const auto* first = llvm::find_if(
      rest, [](const Instruction& each) { return each.opcode == spv::OpLine || each.opcode == spv::OpFunctionEnd; });
  const bool hasLine = first != rest.end() && first->opcode == spv::OpLine;
  llvm::DIFile* file = hasLine ? fileOf(first->operands[0]) : unknownFile;
  const unsigned line = hasLine ? first->operands[1] : 0;
  return debug.createFunction(file, reader.function->getName(), "", file, line,
                              debug.createSubroutineType(debug.getOrCreateTypeArray({})), line, llvm::DINode::FlagZero,
                              llvm::DISubprogram::SPFlagDefinition);
}

void DebugLines::follow(llvm::ArrayRef<Instruction> rest) {
  if (reader.current.opcode == spv::OpSource) noteSource(rest);
  llvm::Function* function = reader.function;
  if (!function || function->empty()) return reader.builder.SetCurrentDebugLocation({});
  if (!function->getSubprogram()) function->setSubprogram(describeFunction(rest));
  llvm::DIScope* scope = function->getSubprogram();
  if (reader.current.opcode == spv::OpLine) {
    if (llvm::DIFile* file = fileOf(reader.word(0)); file != scope->getFile())
      scope = debug.createLexicalBlockFile(scope, file);
    reader.builder.SetCurrentDebugLocation(
        llvm::DILocation::get(reader.context, reader.word(1), reader.word(2), scope));
  } else if (reader.current.opcode == spv::OpNoLine || reader.current.opcode == spv::OpLabel) {
    reader.builder.SetCurrentDebugLocation(llvm::DILocation::get(reader.context, 0, 0, scope));
  }
}

void DebugLines::nameKernels() {
  constexpr unsigned nameOperand = 2;
  for (llvm::Function& body : reader.module)
    if (llvm::StringRef name = body.getName(); name.consume_front(kernelBodyPrefix) && body.getSubprogram())
      body.getSubprogram()->replaceOperandWith(nameOperand, llvm::MDString::get(reader.context, name));
}

}  // namespace weft::compiler::spirv
