// The only door to Clang, whose headers take long to compile.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/StringRef.h>

#include "compiler/frontend/fix_ups.h"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace weft::compiler {

class SourceFiles;

struct ClangJob {
  std::vector<std::string> arguments;  ///< As for `clang -cc1`.
  llvm::IntrusiveRefCntPtr<SourceFiles> files;
  std::vector<std::string> extensions;           ///< The names that `#pragma OPENCL EXTENSION` accepts.
  std::vector<llvm::StringRef> watchedPrefixes;  ///< Of identifiers.
  /// They are defined before those of the arguments, and cost less than an argument each.
  std::vector<std::string> macros;
  FixUps fixUps;
  bool isVersion1 = false;  ///< The program is OpenCL C 1, even if Clang is told of a later version.
};

struct ClangResult {
  std::unique_ptr<llvm::Module> module;  ///< Null if there were errors.
  std::string log;
  bool readsClock = false;                    ///< The program expanded __TIME__ or the like.
  std::vector<llvm::StringRef> seenPrefixes;  ///< If there were errors, the watched ones that the program used.
  FixUps fixUps;                              ///< Those of the job, and those that its errors call for.
  std::set<std::string> errors;               ///< The place of each, as its file, line and column.
};

/// Parses and emits IR, and runs no pass on it.
ClangResult runClang(const ClangJob& job, llvm::LLVMContext& context);

}  // namespace weft::compiler
