// Writes of the same value are no race, and two writes of different widths may agree only where they overlap. So the
// race check compares values cell by cell.
#pragma once

#include "compiler/checks/access.h"
#include "compiler/checks/emitter.h"

namespace weft::compiler::checks {

/// A mask of the cells in which the value of a write differs from what memory now holds.
llvm::Value* changedCells(Emitter& emitter, const Access& write, unsigned cellShift);
/// Whether the mask has the access's cell of that index.
llvm::Value* hasCell(Emitter& emitter, llvm::Value* mask, llvm::Value* index);

}  // namespace weft::compiler::checks
