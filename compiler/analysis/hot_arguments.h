// Tells the runtime what it cannot see of a kernel: whether it has loops, and which arguments are worth knowing.
#pragma once

#include <llvm/IR/Function.h>

#include "compiler/ir/optimizer.h"
#include "weft/launch_facts.h"

namespace weft::compiler {

void findLoopsAndHotArguments(llvm::Function& item, Optimizer& optimizer, CodeInfo& info);

}  // namespace weft::compiler
