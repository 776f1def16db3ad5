#include "runtime/trace/trace_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>

#include <llvm/ADT/ScopeExit.h>

#include "runtime/base/files.h"
#include "runtime/base/limits.h"
#include "weft/trace_format.h"

namespace weft {
namespace {

std::string readAt(const Descriptor& file, uint64_t offset, size_t size) {
  std::string bytes(size, '\0');
  bytes.resize(std::max<ssize_t>(pread(file.get(), bytes.data(), size, offset), 0));
  return bytes;
}

/// Nothing if the file is no trace. A process that was killed as it wrote has left half an event, which is dropped.
std::optional<uint64_t> endOfEvents(const Descriptor& file, uint64_t size) {
  if (readAt(file, 0, traceOpening.size()) != traceOpening) return std::nullopt;
  if (readAt(file, size - traceEnding.size(), traceEnding.size()) == traceEnding) return size - traceEnding.size();
  const uint64_t start = size - std::min<uint64_t>(size, limits::mib);
  const size_t last = readAt(file, start, size - start).rfind(eventSeparator);
  if (last == std::string::npos || ftruncate(file.get(), start + last) != 0) return std::nullopt;
  return start + last;
}

}  // namespace

/// The file is opened each time: an application may close every descriptor, and a forked child would share the lock.
std::optional<std::string> appendToTrace(const std::string& path, std::string events) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0666));
  if (!file) return lastSystemError().message();
  // A file system without locks still serves one process.
  TEMP_FAILURE_RETRY(flock(file.get(), LOCK_EX));
  // Closing would not do if another thread has forked meanwhile.
  const llvm::scope_exit unlock([&] { flock(file.get(), LOCK_UN); });

  struct stat status{};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return "it is not a regular file";
  const bool isNew = status.st_size == 0;
  const std::optional<uint64_t> end = isNew ? 0 : endOfEvents(file, status.st_size);
  if (!end) return "the file holds something other than a trace of Weft's";
  if (isNew) events.replace(0, 1, traceOpening);
  const std::error_code error = writeAt(file, *end, events.append(traceEnding));
  if (!error) return std::nullopt;
  // A full disk may have taken a part.
  const bool isWhole =
      ftruncate(file.get(), isNew ? 0 : *end + traceEnding.size()) == 0 &&
      (isNew || readAt(file, *end, traceEnding.size()) == traceEnding || !writeAt(file, *end, traceEnding));
  return error.message() + (isWhole ? "" : ", and its last event is cut short");
}

}  // namespace weft
