// What the kernels of a module use, directly or not.
#pragma once

#include <vector>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {

/// Those that the compiler made, to initialize variables or to run a block, are among them.
std::vector<const llvm::Function*> kernelsOf(const llvm::Module& module);

/// Reads each function once, however many kernels reach it.
class Reach {
 public:
  using Globals = llvm::SmallSetVector<const llvm::GlobalObject*, 8>;

  /// The roots, and every function and variable that their code or initializers mention, and so on.
  Globals from(llvm::ArrayRef<const llvm::Function*> roots);

 private:
  const Globals& mentionedBy(const llvm::GlobalObject& global);

  llvm::DenseMap<const llvm::GlobalObject*, Globals> mentions;
};

}  // namespace weft::compiler
