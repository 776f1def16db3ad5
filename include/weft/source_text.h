#pragma once

#include <cstdint>
#include <string>

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace weft {

/// The lines of a source file, for messages to quote. It refers to the text.
class SourceText {
 public:
  explicit SourceText(llvm::StringRef text) { text.split(lines_, '\n'); }

  /// The line as valid UTF-8 without its indentation, or nothing if there is no such line. Generated source may have a
  /// whole kernel on one line, so a long one is cut to the part around the column. Both count from 1.
  std::string quote(uint32_t line, uint32_t column = 0) const;

 private:
  llvm::SmallVector<llvm::StringRef, 0> lines_;
};

}  // namespace weft
