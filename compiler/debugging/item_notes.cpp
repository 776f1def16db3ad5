// Makes optimized code note which work-items it is running, so that the message about a fault can name them. That is
// one store for each vector. It is a call without effects on the program's memory until LLVM's optimizations are over.

#include <llvm/IR/InstIterator.h>

#include "compiler/debugging/debugging.h"
#include "compiler/ir/placeholders.h"
#include "compiler/kernel/version.h"
#include "weft/debug_info.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr char noteFunction[] = "weft.note_items";

Value* noteFor(IRBuilderBase& builder, const CallInst& call, const LaneGrid& grid, bool isFlattened) {
  Value* note = builder.getInt64(uint64_t{Log2_32(grid.width)} << ItemNote::spanShift(grid.dimension) |
                                 uint64_t{Log2_32(grid.rows)} << ItemNote::spanShift(grid.rowDimension) |
                                 (isFlattened ? ItemNote::isFlattened : 0));
  // The id that changes most often comes last, so that the rest is hoisted.
  for (const unsigned dimension : {0 + 1 + 2 - grid.dimension - grid.rowDimension, grid.rowDimension, grid.dimension}) {
    Value* id = builder.CreateZExt(call.getArgOperand(indexOf(Context::LoopId, dimension)), builder.getInt64Ty());
    note = builder.CreateOr(builder.CreateShl(id, ItemNote::idShift(dimension)), note);
  }
  return note;
}

}  // namespace

void addItemNotes(Compilation& compilation) {
  Module& module = compilation.module;
  if (!isForDebugger(module)) return;
  IRBuilder<> builder(module.getContext());
  auto* note =
      cast<Function>(module.getOrInsertFunction(noteFunction, builder.getVoidTy(), builder.getInt64Ty()).getCallee());
  note->setOnlyAccessesInaccessibleMemory();
  note->setDoesNotThrow();
  note->setWillReturn();
  for (Function* function : functionsWith(module, versionAttribute)) {
    const Version version = Version::of(*function);
    if (version.role == calleeRole) continue;
    for (User* call : function->users()) {
      builder.SetInsertPoint(cast<CallInst>(call));
      builder.CreateCall(note, noteFor(builder, *cast<CallInst>(call), version.grid, compilation.space.flattened));
    }
  }
}

void storeItemNotes(Compilation& compilation) {
  Module& module = compilation.module;
  Function* note = module.getFunction(noteFunction);
  if (!note) return;
  GlobalVariable* word = addPlaceholder(module, Placeholder::Kind::Shared, "item_note", note->getArg(0)->getType());
  // Scratch memory is dealt out in the order of the variables.
  word->removeFromParent();
  module.insertGlobalVariable(module.global_begin(), word);
  for (User* user : make_early_inc_range(note->users())) {
    auto* call = cast<CallInst>(user);
    IRBuilder<> builder(call);
    builder.SetCurrentDebugLocation({});
    // The fences cost no instruction, and keep the code generator from moving an access to another note.
    builder.CreateFence(AtomicOrdering::AcquireRelease, SyncScope::SingleThread);
    builder.CreateStore(call->getArgOperand(0), word, /*isVolatile=*/true);
    builder.CreateFence(AtomicOrdering::AcquireRelease, SyncScope::SingleThread);
    call->eraseFromParent();
  }
  note->eraseFromParent();
}

}  // namespace weft::compiler
