#pragma once

#include <optional>

#include <llvm/IR/Instructions.h>

#include "compiler/ir/annotations.h"
#include "weft/lane_operations.h"

namespace weft::compiler {

/// How the operands of several such updates combine into one, if their order does not matter.
inline std::optional<LaneOperation> associativeOperationOf(const llvm::AtomicRMWInst& atomic) {
  using enum llvm::AtomicRMWInst::BinOp;
  static constexpr std::pair<llvm::AtomicRMWInst::BinOp, LaneOperation> associative[] = {
      {Add, LaneAdd},       {Sub, LaneAdd},       {And, LaneAnd},          {Or, LaneOr},           {Xor, LaneXor},
      {Min, LaneSignedMin}, {Max, LaneSignedMax}, {UMin, LaneUnsignedMin}, {UMax, LaneUnsignedMax}};
  for (const auto& [update, operation] : associative)
    if (update == atomic.getOperation()) return operation;
  return std::nullopt;
}

/// Whether an atomic access is to memory that only this thread uses: local memory, or its own copy of a tally.
inline bool needsNoLock(const llvm::Instruction& atomic) {
  const llvm::Value* pointer = atomic.getOperand(llvm::isa<llvm::StoreInst>(atomic));
  return pointer->getType()->getPointerAddressSpace() == LocalSpace ||
         getAtomicSyncScopeID(&atomic) == llvm::SyncScope::SingleThread;
}

}  // namespace weft::compiler
