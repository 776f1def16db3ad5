// Turns one kernel of a portable module into machine code for one specialization.
#pragma once

#include <string>
#include <vector>

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include "compiler/kernel/job.h"
#include "weft/debug_info.h"

namespace weft::compiler {

struct KernelCode {
  std::string object;  ///< A relocatable ELF file that defines kernelEntrySymbol.
  CodeInfo info;
  DebugInfo debug;
};

/// `module` may be loaded lazily: only what the kernel reaches is read. It is used up.
llvm::Expected<KernelCode> compileKernel(llvm::Module& module, const KernelJob& job);

/// The names of the stages, in the order in which they run.
std::vector<llvm::StringRef> kernelStages();

/// Positions in kernelStages(), half-open. Past the first stage, the module must be as the one before leaves it.
struct StageRange {
  size_t begin, end;
};

/// Leaves the module so that the next stage can go on from it, even once it has been printed. `report` may be null, or
/// hears the costliest lines, the lane grid of each region, and each slow access or per-lane fallback with its line and
/// reason.
llvm::Error runStages(llvm::Module& module, const KernelJob& job, StageRange range, llvm::raw_ostream* report);

/// For a module that has been through all stages.
llvm::Expected<std::string> assemblyOf(llvm::Module& module, const KernelJob& job);

}  // namespace weft::compiler
