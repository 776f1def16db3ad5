#include "weft/source_text.h"

#include <algorithm>

#include <llvm/Support/JSON.h>

namespace weft {
namespace {

constexpr size_t mostBytes = 160;

size_t startOfCharacter(llvm::StringRef text, size_t offset) {
  while (offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80) --offset;
  return offset;
}

}  // namespace

std::string SourceText::quote(uint32_t line, uint32_t column) const {
  if (line == 0 || line > lines_.size()) return {};
  const llvm::StringRef whole = lines_[line - 1], text = whole.trim();
  const size_t before = whole.size() - whole.ltrim().size() + mostBytes / 2;
  const size_t start =
      std::min(std::max<size_t>(column, before) - before, std::max(text.size(), mostBytes) - mostBytes);
  const size_t end = std::min(start + mostBytes, text.size());
  const std::string part = (start != 0 ? "..." : "") +
                           text.slice(startOfCharacter(text, start), startOfCharacter(text, end)).str() +
                           (end != text.size() ? "..." : "");
  return llvm::json::isUTF8(part) ? part : llvm::json::fixUTF8(part);
}

}  // namespace weft
