// The stages for programs that were built with -g. Each file says what its stage does.
//
// With -cl-opt-disable too, a kernel is neither cut nor widened. It stays the functions that its source has, and the
// runtime runs each work-item on a fiber, so a debugger sees it as it would a thread.
#pragma once

#include "compiler/ir/source_lines.h"
#include "compiler/kernel/compilation.h"

namespace weft::compiler {

/// A module flag, set by `fiber-entry`: DebugInfo::lockStepSize. The stages after that one are left out.
inline constexpr char fiberCodeFlag[] = "weft.fiber-code";

inline bool runsOnFibers(const Compilation& compilation) {
  return !compilation.job.kernel.optimize && isForDebugger(compilation.module) && !compilation.job.mode.checks.any();
}

// For kernels that run on fibers.
void declareVariables(Compilation& compilation);
void keepFrames(Compilation& compilation);
void lowerMeetings(Compilation& compilation);
llvm::Error addFiberEntry(Compilation& compilation);

// For the others.
void addItemNotes(Compilation& compilation);
void storeItemNotes(Compilation& compilation);

}  // namespace weft::compiler
