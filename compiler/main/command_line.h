#pragma once

#include <string>
#include <vector>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include "compiler/kernel/job.h"
#include "weft/protocol.h"

namespace weft::compiler {

struct CommandLine {
  std::vector<std::string> files;
  std::string buildOptions;
  std::string directory;  ///< Where includes are looked for. Empty for the working directory.
  Language language{.openclVersion = 310};
  std::vector<SpecializationConstant> constants;
  std::string kernel;
  Specialization specialization;
  Target target;
  CodeMode mode;
  std::string startAt, printBefore, printAfter;
  std::string binaryPath;
  bool compileOnly = false;
  bool manifest = false;
  bool report = false;
  bool listStages = false;
  bool verify = false;
  bool version = false;
  bool help = false;
};

llvm::Expected<CommandLine> parseCommandLine(llvm::ArrayRef<llvm::StringRef> words);

/// The flags that ask for this job, as the lines of a response file.
std::string flagsOf(const KernelJob& job);

void printUsage(llvm::raw_ostream& stream);

}  // namespace weft::compiler
