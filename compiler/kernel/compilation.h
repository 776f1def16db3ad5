// The state that one kernel carries from stage to stage.
#pragma once

#include "compiler/backend/machine.h"
#include "compiler/ir/item_function.h"
#include "compiler/ir/optimizer.h"
#include "compiler/kernel/compile_kernel.h"
#include "compiler/regions/region.h"

namespace weft::compiler {

struct Compilation {
  llvm::Module& module;
  const KernelJob& job;
  const Machine& machine;
  Optimizer& optimizer;
  llvm::raw_ostream* report = nullptr;

  ItemSpace space;
  /// Vectorizing across work-items would not pay, so they run one at a time and OpenCL's own vectors stay whole.
  bool keepsVectors = false;
  std::vector<Region> regions;
  std::vector<Placeholder> placeholders;
  CodeInfo info;

  llvm::Function& item() const { return *module.getFunction(itemFunctionName); }
  /// Whether stores of whole cache lines may go straight to memory.
  bool streams() const {
    return job.facts.outgrowsCaches && job.facts.disjointBuffers && machine.capabilities().streamingStores;
  }
};

}  // namespace weft::compiler
