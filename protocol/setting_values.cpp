#include "weft/setting_values.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

namespace weft {

std::optional<bool> parseFlag(llvm::StringRef text) {
  if (llvm::is_contained({"1", "on", "true", "yes"}, text.lower())) return true;
  if (llvm::is_contained({"0", "off", "false", "no"}, text.lower())) return false;
  return std::nullopt;
}

std::string parseOutputPath(llvm::StringRef text, llvm::StringRef defaultName) {
  const std::optional<bool> flag = parseFlag(text.trim());
  if (text.trim().empty() || flag == false) return {};
  const llvm::StringRef given = flag ? defaultName : text;
  llvm::SmallString<256> path(given);
  return llvm::sys::fs::make_absolute(path) ? given.str() : std::string(path);
}

}  // namespace weft
