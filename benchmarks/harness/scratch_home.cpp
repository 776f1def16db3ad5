#include "benchmarks/harness/scratch_home.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace bench {
namespace {

// The suffix covers drivers' own settings, such as POCL_CACHE_DIR.
bool namesCacheFolder(std::string_view variable) {
  return variable == "HOME" || variable == "TMPDIR" || variable == "XDG_CACHE_HOME" || variable.ends_with("_CACHE_DIR");
}

}  // namespace

ScratchHome::ScratchHome() : path_(std::filesystem::temp_directory_path() / "weft-bench-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "mkdtemp");
  }
}

ScratchHome::~ScratchHome() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> ScratchHome::environment() const {
  std::vector<std::string> entries = {"HOME=" + path_, "TMPDIR=" + path_, "XDG_CACHE_HOME=" + path_};
  for (char** next = environ; *next != nullptr; ++next) {
    const std::string_view entry = *next;
    if (!namesCacheFolder(entry.substr(0, entry.find('=')))) entries.emplace_back(entry);
  }
  return entries;
}

}  // namespace bench
