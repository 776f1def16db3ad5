// A kernel after it has been cut at its barriers.
#pragma once

#include <vector>

#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

namespace weft::compiler {

/// Memory that is named by a variable while the code is optimized, and gets its address at the very end.
struct Placeholder {
  enum class Kind {
    Shared,   ///< One value for the whole group. It ends up in a register.
    Local,    ///< A local variable of the kernel.
    PerItem,  ///< An array in scratch memory, with `bytes` for each work-item.
    Private,  ///< The private arrays of the work-items that run together.
  };
  Kind kind;
  llvm::GlobalVariable* variable;
  uint64_t bytes = 0;
};

/// A variable of the kind Shared.
inline constexpr char sharedAttribute[] = "weft-shared";

/// All that one work-item does from the start, or from a barrier, to the next.
struct Region {
  /// The region writes `current` and reads `snapshot`, so no work-item sees the update of one that ran before it.
  struct SharedInput {
    llvm::GlobalVariable* current;
    llvm::GlobalVariable* snapshot;
  };
  /// A work-item that arrives at a barrier sets `reached`.
  struct Exit {
    llvm::GlobalVariable* reached;
    unsigned next;
  };

  llvm::Function* function = nullptr;
  std::vector<SharedInput> inputs;
  std::vector<Exit> exits;
  /// Work-items may take different exits.
  bool ragged = false;
};

}  // namespace weft::compiler
