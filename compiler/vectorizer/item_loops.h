// The loops that run one region for every work-item of a group.
#pragma once

#include "compiler/vectorizer/plan.h"

namespace weft::compiler {

/// `arguments` are those of the work-item function, with any values for the ids.
void emitItemLoops(Compilation& compilation, llvm::IRBuilderBase& builder, const Region& region, const RegionPlan& plan,
                   llvm::ArrayRef<llvm::Value*> arguments);

}  // namespace weft::compiler
