// Values that depend only on a function's arguments, and so can be computed for any work-item before it runs.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace weft::compiler {

/// What a value is computed from, as a set of bits.
class IdSources {
 public:
  enum : unsigned { Constants = 0, LoopIds = 1, GroupPosition = 2, Unavailable = 4 };
  unsigned operator()(const llvm::Value* value);

 private:
  llvm::DenseMap<const llvm::Value*, unsigned> known_;
};

/// Recomputes available values for other arguments. The copies wrap around where the originals would give poison.
class IdEvaluator {
 public:
  IdEvaluator(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> arguments)
      : builder_(builder), arguments_(arguments) {}
  llvm::Value* operator()(llvm::Value* value);

 private:
  llvm::IRBuilderBase& builder_;
  llvm::SmallVector<llvm::Value*> arguments_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> copies_;
};

}  // namespace weft::compiler
