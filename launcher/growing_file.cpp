#include "launcher/growing_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include <llvm/Support/Path.h>

namespace weft::launcher {

GrowingFile::GrowingFile(std::string path, size_t endingBytes) : path_(std::move(path)) {
  struct stat status{};
  if (stat(path_.c_str(), &status) != 0) return;
  inode_ = status.st_ino;
  oldBytes_ = status.st_size - std::min<off_t>(status.st_size, endingBytes);
}

std::optional<std::string> GrowingFile::obstacle() const {
  struct stat status{};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) return "it is not a regular file";
  const std::string folder = llvm::sys::path::parent_path(path_).str() + "/.";
  if ((exists ? access(path_.c_str(), R_OK | W_OK) : access(folder.c_str(), W_OK | X_OK)) == 0) return std::nullopt;
  return std::strerror(errno);
}

void GrowingFile::forEachNewLine(llvm::function_ref<void(llvm::StringRef)> visit) const {
  std::ifstream file(path_);
  // The command may have begun the file anew.
  if (struct stat status{}; stat(path_.c_str(), &status) == 0 && status.st_ino == inode_ && status.st_size >= oldBytes_)
    file.seekg(oldBytes_);
  for (std::string line; std::getline(file, line);)
    if (!line.empty()) visit(line);
}

}  // namespace weft::launcher
