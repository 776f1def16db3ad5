#pragma once

#include <map>

#include <llvm/IR/DIBuilder.h>

#include "compiler/spirv/reader.h"

namespace weft::compiler::spirv {

/// Gives instructions the source locations of OpLine, and their files the text of OpSource.
class DebugLines {
 public:
  explicit DebugLines(Reader& reader);
  ~DebugLines() { debug.finalize(); }

  /// To be called after each instruction has been read, with it and those that follow.
  void follow(llvm::ArrayRef<Instruction> rest);
  /// Once the kernels are made, since a function need have no name but its entry point's.
  void nameKernels();

 private:
  llvm::DIFile* fileOf(Id name);
  void noteSource(llvm::ArrayRef<Instruction> rest);
  llvm::DISubprogram* describeFunction(llvm::ArrayRef<Instruction> rest);

  Reader& reader;
  llvm::DIBuilder debug;
  llvm::DIFile* unknownFile;
  std::map<Id, llvm::DIFile*> files;
};

}  // namespace weft::compiler::spirv
