// weft-run: runs a command with this installation of Weft as its only OpenCL driver.
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "launcher/command.h"
#include "launcher/profile.h"
#include "weft/setting_values.h"
#include "weft/trace_format.h"

namespace weft::launcher {
namespace {

namespace fs = std::filesystem;

constexpr char usage[] = R"(Usage: weft-run [--check] [--profile] [--] [COMMAND [ARGUMENT...]]

Runs the command with this installation of Weft as its only OpenCL driver. With no command, runs an example.

Options:
  --check    check kernels and calls as WEFT_CHECK=all does, and fail after any finding
  --profile  end with a table of the kernels by time, on standard error
  --version  print the version of Weft
  --help     print this text

The exit status is the command's, or 1 if that is 0 and --check has found something.
)";

[[noreturn]] void refuse(const std::string& reason) {
  llvm::errs() << "weft-run: " << reason << '\n';
  std::exit(ownFailure);
}

struct Options {
  bool checks = false;
  bool profiles = false;
  Command command;
};

Options parseOptions(char** words) {
  Options options;
  while (*words && **words == '-') {
    const std::string word = *words++;
    if (word == "--") break;
    if (word == "--check") {
      options.checks = true;
    } else if (word == "--profile") {
      options.profiles = true;
    } else if (word == "--help" || word == "-h" || word == "--version") {
      llvm::outs() << (word == "--version" ? "weft-run " WEFT_VERSION "\n" : usage);
      std::exit(EXIT_SUCCESS);
    } else {
      refuse("unknown option '" + word + "'; --help lists the options");
    }
  }
  while (*words) options.command.emplace_back(*words++);
  return options;
}

/// An installation keeps it out of the way, and a build has it among its programs.
fs::path exampleUnder(const fs::path& prefix) {
  constexpr char name[] = "example-matrix-product";
  return fs::exists(prefix / "bin" / name) ? prefix / "bin" / name : prefix / "libexec/weft" / name;
}

/// Holds the files that the user has not named. It is made at the first need.
class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
  }

  std::string pathOf(const std::string& name) {
    if (path_.empty()) {
      std::string pattern = fs::absolute(fs::temp_directory_path()) / "weft-run-XXXXXX";
      if (!mkdtemp(pattern.data())) throw std::system_error(errno, std::generic_category(), pattern);
      path_ = pattern;
    }
    return path_ / name;
  }

 private:
  fs::path path_;
};

/// The file that `variable` names, or else a temporary one. The command's processes all get the same absolute path.
GrowingFile watch(const char* variable, std::string_view defaultName, size_t endingBytes, TemporaryFolder& temporary) {
  const std::string named = parseOutputPath(std::getenv(variable), defaultName);
  GrowingFile file(named.empty() ? temporary.pathOf(std::string(defaultName)) : named, endingBytes);
  if (const auto obstacle = file.obstacle())
    throw std::runtime_error(variable + ("=" + file.path()) + " cannot be used: " + *obstacle);
  setenv(variable, file.path().c_str(), /*replace=*/1);
  return file;
}

/// Returns a wait status.
int runAndSummarize(const Options& options) {
  TemporaryFolder temporary;
  std::optional<GrowingFile> trace, log;
  if (options.profiles) trace = watch("WEFT_TRACE", defaultTraceName, traceEnding.size(), temporary);
  if (options.checks) {
    log = watch("WEFT_CHECK_LOG", "weft-check.jsonl", 0, temporary);
    if (llvm::StringRef(std::getenv("WEFT_CHECK")).trim().empty()) setenv("WEFT_CHECK", "all", /*replace=*/1);
  }
  const int status = supervise(options.command);

  if (trace) printProfile(*trace, llvm::errs());
  size_t findings = 0;
  if (log) log->forEachNewLine([&](llvm::StringRef) { ++findings; });
  if (findings != 0) llvm::errs() << "weft-run: " << findings << (findings == 1 ? " finding\n" : " findings\n");
  llvm::errs().clear_error();  // LLVM would end the process over a stream that is closed.
  return findings != 0 && status == 0 ? W_EXITCODE(EXIT_FAILURE, 0) : status;
}

[[noreturn]] void run(Options options) {
  const fs::path prefix = fs::canonical("/proc/self/exe").parent_path().parent_path();
  // Linux distributions' ICD loader takes a library in the first variable, and Khronos's in the second.
  for (const char* variable : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"})
    setenv(variable, (prefix / "lib/libweft.so").c_str(), /*replace=*/1);
  if (options.command.empty()) options.command = {exampleUnder(prefix)};
  if (!options.checks && !options.profiles) execute(options.command);
  endLike(runAndSummarize(options));
}

}  // namespace
}  // namespace weft::launcher

int main(int, char** words) try {
  weft::launcher::run(weft::launcher::parseOptions(words + 1));
} catch (const std::exception& error) {
  weft::launcher::refuse(error.what());
}
