// Partial linearization: turns divergent branches into masks and keeps uniform ones, without copying any code.
//
// The result is still scalar IR. A mask is an i1 value, a phi at a join is a chain of selects, and every branch that
// is left is uniform, on a value that all lanes share or on whether any lane's mask is set.
#pragma once

#include <llvm/IR/ValueHandle.h>

#include "compiler/analysis/shapes.h"

namespace weft::compiler {

/// For each block that does work, which lanes it does it for. A block that touches memory is run only if there is one.
using BlockMasks = llvm::DenseMap<const llvm::BasicBlock*, llvm::WeakTrackingVH>;

/// `entryMask` must be set in some lane. The analyses are stale afterwards.
BlockMasks linearize(llvm::Function& function, const BlockOrder& order, const Divergence& divergence,
                     llvm::Value* entryMask);

}  // namespace weft::compiler
