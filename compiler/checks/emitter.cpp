#include "compiler/checks/emitter.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/checks/shadow_types.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/control_flow.h"
#include "compiler/ir/item_function.h"
#include "compiler/ir/primitives.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

MDNode* weightsFor(LLVMContext& context, bool isRare) {
  return isRare ? MDBuilder(context).createUnlikelyBranchWeights() : MDBuilder(context).createLikelyBranchWeights();
}

}  // namespace

Emitter::Emitter(Function& function, Sites& sites)
    : IRBuilder(function.getContext()), function_(function), sites_(sites) {
  if (isSubroutine(function)) signature_.emplace(function);
  BasicBlock& entry = function.getEntryBlock();
  for (Instruction& each : make_early_inc_range(entry))
    if (auto* variable = dyn_cast<AllocaInst>(&each); variable && variable->isStaticAlloca() && &each != &entry.front())
      variable->moveBefore(entry.begin());
  entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca(), "checked");
  prologueEnd_ = entry.getTerminator();
}

void Emitter::moveTo(Instruction* place) {
  SetInsertPoint(place);
  SetCurrentDebugLocation(visited_->getDebugLoc());
}

void Emitter::visit(Instruction& instruction) {
  visited_ = &instruction;
  moveTo(&instruction);
}

void Emitter::pass() { moveTo(visited_->getNextNode()); }

void Emitter::branch(Value* condition, function_ref<void()> body, bool isRare) {
  if (isZero(condition)) return;
  if (isa<ConstantInt>(condition)) return body();
  Instruction* next = &*GetInsertPoint();
  moveTo(SplitBlockAndInsertIfThen(condition, next->getIterator(), false, weightsFor(getContext(), isRare)));
  body();
  moveTo(next);
}

Value* Emitter::choose(Value* condition, function_ref<Value*()> body, bool isRare) {
  if (isRare && isZero(condition)) return getTrue();
  if (isa<ConstantInt>(condition) && !isZero(condition)) return body();
  BasicBlock* before = GetInsertBlock();
  Instruction* next = &*GetInsertPoint();
  moveTo(SplitBlockAndInsertIfThen(condition, next->getIterator(), false, weightsFor(getContext(), isRare)));
  Value* value = body();
  BasicBlock* last = GetInsertBlock();
  moveTo(next);
  PHINode* result = CreatePHI(value->getType(), 2);
  result->addIncoming(value, last);
  result->addIncoming(isRare ? getTrue() : Constant::getNullValue(value->getType()), before);
  return result;
}

void Emitter::repeat(uint64_t count, function_ref<void(Value*)> body) {
  if (count == 1) return body(getInt64(0));
  Instruction* next = &*GetInsertPoint();
  const auto [place, index] = SplitBlockAndInsertSimpleForLoop(getInt64(count), next->getIterator());
  moveTo(place);
  body(index);
  moveTo(next);
}

PointerType* Emitter::sharedPointerType() { return getPtrTy(GlobalSpace); }

Value* Emitter::loadShadow(Type* type, Value* address, uint64_t alignment) {
  LoadInst* load = CreateAlignedLoad(type, address, Align(alignment));
  mark(*load, shadowMetadata);
  return load;
}

void Emitter::storeShadow(Value* value, Value* address, uint64_t alignment) {
  mark(*CreateAlignedStore(value, address, Align(alignment)), shadowMetadata);
}

Value* Emitter::field(Value* record, uint64_t offset, Type* type) {
  Value* load = loadShadow(type ? type : getInt64Ty(), CreatePtrAdd(record, getInt64(offset)));
  markInvariant(cast<LoadInst>(*load));
  return load;
}

Value* Emitter::state() {
  if (!state_)
    state_ = atEntry([&] {
      return field(createPrimitiveCall(*this, "__weft_launch", sharedPointerType()), offsetof(weft::Launch, checks),
                   sharedPointerType());
    });
  return state_;
}

Value* Emitter::stateField(uint64_t offset, Type* type) {
  if (!stateFields_.contains(offset)) stateFields_[offset] = atEntry([&] { return field(state(), offset, type); });
  return stateFields_[offset];
}

Value* Emitter::item() {
  if (!item_) item_ = atEntry([&] { return createLocalLinearId(*this); });
  return item_;
}

Value* Emitter::itemCount() {
  Value* count = getInt64(1);
  for (const unsigned dimension : seq(dimensionCount))
    count = CreateMul(count, createPrimitiveCall(*this, "__weft_local_size", getInt64Ty(), getInt32(dimension)));
  return count;
}

AllocaInst* Emitter::variable(Ambient ambient, function_ref<Value*()> initial) {
  AllocaInst*& variable = variables_[static_cast<size_t>(ambient)];
  if (!variable) {
    variable = createEntryAlloca(function_, getInt64Ty());
    atEntry([&] {
      CreateStore(signature_ ? function_.getArg(signature_->indexOf(ambient))
                  : initial  ? initial()
                             : getInt64(0),
                  variable);
    });
  }
  return variable;
}

CallInst* Emitter::callDriver(StringRef name, Type* result, Value* site, ArrayRef<Value*> arguments) {
  Value* caller =
      signature_ ? static_cast<Value*>(function_.getArg(signature_->indexOf(Ambient::Caller))) : getInt64(0);
  SmallVector<Value*> all{state(), site, caller, item()};
  for (Value* number : arguments) all.push_back(CreateZExt(number, getInt64Ty()));
  CallInst* call = createPrimitiveCall(*this, ("__weft_check_" + name).str(), result, all);
  // Only the race check looks at memory that the kernel writes.
  if (name != "race") call->getCalledFunction()->setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
  return call;
}

void Emitter::reportIf(Value* condition, const CheckSite& site, function_ref<std::array<Value*, 3>()> details) {
  ifRarely(condition, [&] { callDriver("report", getVoidTy(), getInt64(addSite(site)), details()); });
}

}  // namespace weft::compiler::checks
