#include "runtime/base/files.h"

#include <fcntl.h>

#include <cstdio>

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Threading.h>

#include "weft/file_size_limit.h"

namespace weft {

std::error_code writeAt(const Descriptor& file, uint64_t offset, std::string_view bytes) {
  if (exceedsFileSizeLimit(offset + bytes.size())) return make_error_code(std::errc::file_too_large);
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(pwrite(file.get(), bytes.data(), bytes.size(), offset));
    if (written < 0) return lastSystemError();
    bytes.remove_prefix(written);
    offset += written;
  }
  return {};
}

/// LLVM's temporary files would install signal handlers in the application.
std::error_code replaceFile(const std::string& path, std::string_view bytes) {
  if (const auto error = llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path))) return error;
  const std::string temporary = path + "." + std::to_string(llvm::get_threadid());
  const Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
  if (!file) return lastSystemError();
  std::error_code error = writeAt(file, 0, bytes);
  if (!error && std::rename(temporary.c_str(), path.c_str()) != 0) error = lastSystemError();
  if (error) unlink(temporary.c_str());
  return error;
}

}  // namespace weft
