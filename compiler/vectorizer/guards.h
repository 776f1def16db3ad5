// Turns tests of a work-item's position into bounds of the work-item loop.
//
// `if (id < n)`, a border test or a clamp compares a value that is linear in the id with one that the row shares, so
// it has its usual outcome in one range of ids. Vectors inside all such ranges run a copy of the region without the
// tests. If the other outcome leaves nothing to do, the vectors outside the range are not run at all.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "compiler/analysis/shapes.h"
#include "compiler/ir/optimizer.h"
#include "compiler/regions/region.h"

namespace weft::compiler {

struct Guard {
  /// A condition or a clamp, and what it comes to when `subject predicate bound` holds.
  llvm::Instruction* decided;
  llvm::Value* outcome;
  llvm::CmpInst::Predicate predicate;
  llvm::Value* subject;
  llvm::Value* bound;
  Shape shape;  ///< Of the subject.
  /// A work-item for which the guard fails does nothing.
  bool skips;
};

/// For the work-item loop along `dimension`. May add dead code to the region's entry block.
std::vector<Guard> findGuards(const Region& region, const BlockOrder& order, unsigned dimension, Optimizer& optimizer);

/// Whether the region does anything but set values that the group shares.
bool doesWork(const Region& region);

/// Half-open, of 32-bit values.
struct IdRange {
  llvm::Value* begin;
  llvm::Value* end;
};
struct GuardRanges {
  IdRange interior;  ///< Every guard holds here.
  IdRange live;      ///< No work is done outside this.
};

/// Emits the code that narrows `ranges` by the guards, for the row that the region's `arguments` name.
void narrowByGuards(llvm::IRBuilderBase& builder, llvm::ArrayRef<Guard> guards, llvm::ArrayRef<llvm::Value*> arguments,
                    unsigned dimension, llvm::Value* extent, GuardRanges& ranges);

}  // namespace weft::compiler
