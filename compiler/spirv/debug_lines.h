#pragma once

#include <llvm/IR/DIBuilder.h>

#include "compiler/spirv/reader.h"

namespace weft::compiler::spirv {

/// Gives instructions the source locations of OpLine.
class DebugLines {
 public:
  explicit DebugLines(Reader& reader);
  ~DebugLines() { debug.finalize(); }

  /// To be called after each instruction has been read.
  void follow();

 private:
  Reader& reader;
  llvm::DIBuilder debug;
  llvm::DIFile* unknownFile;
};

}  // namespace weft::compiler::spirv
