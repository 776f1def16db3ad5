// A gather from a small table is slower than holding the table in registers and permuting them.
#pragma once

#include "compiler/kernel/compilation.h"

namespace weft::compiler {

/// The bytes, counted from a load's base, that hold whatever it may read.
struct Table {
  int64_t start;
  uint64_t bytes;
  bool isWhole;  ///< All of it may be read. A buffer may end sooner than its indices could reach.
};

uint64_t largestTableBytes(const Capabilities& machine);
uint64_t knownAlignmentOf(const llvm::Value* offset);
/// For a load at a shared base plus this 32-bit offset. Nothing if the table would be too large.
std::optional<Table> findTable(const Compilation& compilation, const llvm::LoadInst& load, const llvm::Value* offset);

/// The elements, of up to four bytes, at each of the `offsets`, which are multiples of their size.
llvm::Value* lookUp(llvm::IRBuilderBase& builder, const Capabilities& machine, llvm::Value* table, uint64_t bytes,
                    llvm::Value* offsets, llvm::Type* element);

}  // namespace weft::compiler
