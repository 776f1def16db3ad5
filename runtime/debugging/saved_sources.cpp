#include "runtime/debugging/saved_sources.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cstdlib>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "runtime/base/output.h"
#include "runtime/base/settings.h"
#include "weft/descriptor.h"
#include "weft/serialization.h"

namespace weft {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// A program may call its file anything, and the copy must stay in the folder. gdb looks for a file there under its
/// whole name, and then under the last part of it.
std::string pathOfCopy(llvm::StringRef name, const std::string& folder) {
  const bool climbs = std::find(path::begin(name), path::end(name), "..") != path::end(name);
  return folder + "/" + (climbs ? path::filename(name) : name.ltrim('/')).str();
}

/// Other processes may be writing the same file, so it gets its name only when it is whole.
void save(const SourceFile& file, const std::string& folder) {
  const std::string target = pathOfCopy(file.name, folder);
  if (fs::exists(target) || fs::create_directories(path::parent_path(target), true, fs::owner_all)) return;
  std::string temporary = folder + "/.XXXXXX";
  const Descriptor copy(mkostemp(temporary.data(), O_CLOEXEC));
  if (!copy) return;
  if (write(copy.get(), file.text.data(), file.text.size()) != std::ssize(file.text) ||
      rename(temporary.c_str(), target.c_str()) != 0)
    unlink(temporary.c_str());
}

}  // namespace

std::string debuggingFolder() {
  std::string folder = settings().temporaryFolder + "/weft-debug-" + std::to_string(geteuid());
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  if (lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
      (status.st_mode & (S_IRWXG | S_IRWXO)) == 0)
    return folder;
  static std::atomic_flag reported;
  if (!reported.test_and_set())
    warn("nothing is saved for gdb and perf: " + folder + " cannot be made, or is not this user's alone");
  return {};
}

std::string saveSources(std::span<const SourceFile> files) {
  const std::string parent = debuggingFolder();
  if (parent.empty()) return {};
  const Digest digest = digestOf(encode(files));
  std::string folder = parent + "/" + llvm::toHex(llvm::ArrayRef(digest).take_front(8), /*LowerCase=*/true);
  for (const SourceFile& file : files)
    if (!file.text.empty()) save(file, folder);
  return folder;
}

std::string pathOfSource(const SourceFile& file, const std::string& folder) {
  const bool isItself = file.text.empty() || folder.empty() || (path::is_absolute(file.name) && fs::exists(file.name));
  return isItself ? file.name : pathOfCopy(file.name, folder);
}

}  // namespace weft
