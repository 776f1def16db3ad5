#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

namespace weft::launcher {

/// A file that the driver adds lines to, and that may hold those of earlier runs.
class GrowingFile {
 public:
  /// Notes what is there now. The driver writes over the last `endingBytes` of that.
  explicit GrowingFile(std::string path, size_t endingBytes = 0);

  const std::string& path() const { return path_; }
  /// Why lines could not be added and read back.
  std::optional<std::string> obstacle() const;
  void forEachNewLine(llvm::function_ref<void(llvm::StringRef)> visit) const;

 private:
  std::string path_;
  ino_t inode_ = 0;
  off_t oldBytes_ = 0;
};

}  // namespace weft::launcher
