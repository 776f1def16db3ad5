// The stages of the kernel compiler, in order.
#pragma once

#include <span>

#include "compiler/kernel/compilation.h"

namespace weft::compiler {

struct Stage {
  llvm::StringRef name;
  llvm::Error (*run)(Compilation&);
};

std::span<const Stage> stages();

}  // namespace weft::compiler
