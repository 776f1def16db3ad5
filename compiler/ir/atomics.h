#pragma once

#include <optional>

#include <llvm/IR/Instructions.h>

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

}  // namespace weft::compiler
