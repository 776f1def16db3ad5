// The inline part of the race check. Each access compares the stamps of its cells with its own, and then leaves that.
// A stamp is safe if it is the work-item's own, or its group's from before the last barrier. Any other goes to the
// driver, which also knows about sub-group barriers, acquire and release.
#pragma once

#include "compiler/checks/provenance.h"

namespace weft::compiler::checks {

class Stamps {
 public:
  /// With `asksDriver`, time also moves at other places than barriers, and the driver keeps it.
  Stamps(Emitter& emitter, const Objects& objects, bool asksDriver);

  struct Subject {
    const Access& access;
    const Provenance& provenance;
    llvm::Value* isInside;
    llvm::Value* site;
    llvm::Value* time;
    llvm::Value* changedCells = nullptr;  ///< Of a plain write. `checkBefore` sets it.
  };

  /// The time of an access. That of an asynchronous copy's is its own.
  llvm::Value* timeOf(const llvm::Instruction& access);
  void setCopyTime(llvm::Value* time) { emitter_.CreateStore(time, copyTime_); }

  /// Only a plain write has work to do before it takes place: it must see the value that it replaces.
  void checkBefore(Subject& subject);
  void checkAfter(const Subject& subject);

  /// These move the work-item's time on.
  void passBarrier(llvm::Value* flags);
  void passSubGroupBarrier(llvm::Value* flags);
  void passCopyFence() { tellDriver(SyncEvent::CopyFence, emitter_.getInt32(0)); }
  /// The release or the acquire of an atomic, as far as its order allows. In a kernel with a fence, any order may.
  void synchronize(SyncEvent event, const Subject& subject, bool isFenced);
  void setOrder(llvm::Value* effects) { emitter_.CreateStore(effects, order_); }

 private:
  class Cell;

  void forEachCell(const Subject& subject, llvm::function_ref<void(Cell&)> body);
  llvm::Value* tellDriver(SyncEvent event, llvm::Value* flags, llvm::Value* address = nullptr);
  llvm::Value* advance(llvm::Value* next);

  Emitter& emitter_;
  const Objects& objects_;
  bool asksDriver_;
  llvm::AllocaInst* copyTime_;
  llvm::AllocaInst* order_;
};

}  // namespace weft::compiler::checks
