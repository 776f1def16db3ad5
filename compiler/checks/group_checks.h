// Checks that the work-items of a group reach its barriers, collectives and asynchronous copies together.
#pragma once

#include "compiler/checks/stamps.h"

namespace weft::compiler::checks {

class GroupChecks {
 public:
  GroupChecks(Emitter& emitter, Stamps& stamps, uint32_t subGroupSize);

  /// For a marker, before which the emitter is. Does nothing for those that are not about groups.
  void check(llvm::CallInst& marker);

 private:
  llvm::Value* historyOf(llvm::Value* item);
  void arrive(const llvm::CallInst& marker);
  void leave(const llvm::CallInst& marker);
  void checkSubGroup(const llvm::CallInst& marker);
  void beginCopy(llvm::CallInst& marker);

  Emitter& emitter_;
  Stamps& stamps_;
  uint32_t subGroupSize_;
  llvm::AllocaInst* history_;
};

}  // namespace weft::compiler::checks
