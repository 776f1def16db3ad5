// When a launch's data outgrows the caches, a line that is written would be fetched only to be overwritten and evicted.
// Stores of whole lines to a buffer that the kernel never reads go straight to memory instead.
//
// Other threads may see such stores out of order, so a kernel that could signal to them is left alone, and a fence ends
// each range of groups.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/ir/annotations.h"
#include "compiler/kernel/emitted.h"
#include "compiler/peepholes/peepholes.h"
#include "compiler/target/estimates.h"
#include "compiler/target/special_instructions.h"
#include "weft/hardware.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// The widener's own volatile accesses are to private memory.
bool maySignal(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallBase>(&instruction))
    return !isa<IntrinsicInst>(call) && !call->onlyReadsMemory() && !call->onlyAccessesInaccessibleMemory();
  const auto* store = dyn_cast<StoreInst>(&instruction);
  return instruction.isAtomic() ||
         (store && store->isVolatile() && !isa<AllocaInst>(getUnderlyingObject(store->getPointerOperand())));
}

SmallVector<const Value*> objectsOf(const Value* pointer) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return objects;
}

SmallPtrSet<const Value*, 16> objectsReadBy(const Function& function) {
  SmallPtrSet<const Value*, 16> read;
  for (const Instruction& instruction : instructions(function))
    if (instruction.mayReadFromMemory())
      for (const Value* operand : instruction.operands())
        if (operand->getType()->isPtrOrPtrVectorTy()) read.insert_range(objectsOf(operand));
  return read;
}

bool fillsLines(const StoreInst& store) {
  Type* type = store.getValueOperand()->getType();
  return type->isVectorTy() && store.getPointerAddressSpace() == GlobalSpace &&
         store.getDataLayout().getTypeStoreSize(type) % cacheLineBytes == 0;
}

/// The instruction needs an aligned address, which an application's own pointers and offsets need not give.
void streamIfAligned(StoreInst& store) {
  IRBuilder<> builder(&store);
  Value* address = builder.CreatePtrToInt(store.getPointerOperand(), builder.getInt64Ty());
  Instruction* aligned = nullptr;
  Instruction* unaligned = nullptr;
  SplitBlockAndInsertIfThenElse(builder.CreateIsNull(builder.CreateAnd(address, cacheLineBytes - 1)), &store, &aligned,
                                &unaligned, MDBuilder(store.getContext()).createLikelyBranchWeights());
  auto* streamed = cast<StoreInst>(store.clone());
  streamed->setAlignment(Align(cacheLineBytes));
  streamed->setMetadata(LLVMContext::MD_nontemporal,
                        MDNode::get(store.getContext(), ConstantAsMetadata::get(builder.getInt32(1))));
  streamed->insertBefore(aligned->getIterator());
  store.moveBefore(unaligned->getIterator());
}

}  // namespace

void streamStores(Compilation& compilation) {
  if (!compilation.mayStreamStores() || !compilation.target().hasStreamingStores) return;
  Function& function = *compilation.module.getFunction(groupFunctionName);
  if (any_of(instructions(function), maySignal)) return;

  const auto read = objectsReadBy(function);
  const auto isOnlyWritten = [&](const Value* object) { return !read.contains(object); };
  SmallVector<StoreInst*> stores;
  for (Instruction& instruction : instructions(function))
    if (auto* store = dyn_cast<StoreInst>(&instruction);
        store && fillsLines(*store) && all_of(objectsOf(store->getPointerOperand()), isOnlyWritten))
      stores.push_back(store);
  if (stores.empty()) return;
  compilation.offer(&Plan::streamsStores, !compilation.streamsStores(), estimate::promiseOfStreaming);
  if (!compilation.streamsStores()) return;

  for (StoreInst* store : stores) streamIfAligned(*store);
  for (BasicBlock& block : function)
    if (IRBuilder<> builder(block.getTerminator()); isa<ReturnInst>(block.getTerminator()))
      orderStreamingStores(builder);
}

}  // namespace weft::compiler
