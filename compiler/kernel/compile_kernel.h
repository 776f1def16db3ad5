// Turns one kernel of a portable module into machine code for one set of launch facts.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include "weft/code_mode.h"
#include "weft/launch_facts.h"
#include "weft/manifest.h"

namespace weft::compiler {

struct KernelJob {
  KernelManifest kernel;
  LaunchFacts facts;
  Target target;
  CodeMode mode;
  bool verifyEachStage = false;
};

struct KernelCode {
  std::string object;  ///< A relocatable ELF file that defines kernelEntrySymbol.
  CodeInfo info;
};

/// `module` may be loaded lazily: only what the kernel reaches is read.
llvm::Expected<KernelCode> compileKernel(std::unique_ptr<llvm::Module> module, const KernelJob& job);

/// The names of the stages, in the order in which they run.
std::vector<llvm::StringRef> kernelStages();

/// Runs the stages through `last` and returns the IR as text. If `last` is empty, runs them all and returns assembly.
llvm::Expected<std::string> printKernel(std::unique_ptr<llvm::Module> module, const KernelJob& job,
                                        llvm::StringRef last);

/// For each region of the kernel, its lane grid, and each slow access or per-lane fallback with its line and reason.
llvm::Expected<std::string> reportKernel(std::unique_ptr<llvm::Module> module, const KernelJob& job);

}  // namespace weft::compiler
