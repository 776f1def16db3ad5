// The builtin library drops a barrier's flags, strengthens the order of an atomic, and makes an asynchronous copy the
// work of one work-item. So what these calls mean is noted while they are still calls.

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/checks/markers.h"
#include "compiler/checks/marking.h"
#include "compiler/portable/mangled_name.h"
#include "weft/check_abi.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

bool startsWithAny(StringRef name, std::initializer_list<StringRef> prefixes) {
  return any_of(prefixes, [&](StringRef prefix) { return name.starts_with(prefix); });
}

void markAfter(CallInst& call, Marker marker, Value* flags) {
  IRBuilder<> builder(call.getNextNode());
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  createMarker(builder, marker, flags);
}

void markCollective(CallInst& call, StringRef name, Value* flags) {
  IRBuilder<> builder(&call);
  createMarker(builder, Marker::Arrive, {}, name);
  markAfter(call, Marker::Leave, flags);
}

/// A barrier whose scope is wider than those who meet at it is a fence for others too.
bool reachesOthers(const CallInst& barrier, bool isForSubGroup) {
  constexpr unsigned groupScope = 1, subGroupScope = 4;
  if (barrier.arg_size() < 2) return false;
  const auto* scope = dyn_cast<ConstantInt>(barrier.getArgOperand(1));
  return !scope || (scope->uge(isForSubGroup ? groupScope : groupScope + 1) && !scope->equalsInt(subGroupScope));
}

Value* effectsOf(IRBuilderBase& builder, Value* order) {
  constexpr std::pair<unsigned, uint32_t> weakerOrders[] = {{__ATOMIC_RELAXED, 0},
                                                            {__ATOMIC_ACQUIRE, MayAcquire},
                                                            {__ATOMIC_RELEASE, MayRelease},
                                                            {__ATOMIC_ACQ_REL, MayAcquire | MayRelease}};
  Value* effects = builder.getInt32(EveryEffect);
  for (const auto& [number, its] : weakerOrders)
    effects =
        builder.CreateSelect(builder.CreateICmpEQ(order, builder.getInt32(number)), builder.getInt32(its), effects);
  return effects;
}

void markOrder(CallInst& call, StringRef name) {
  IRBuilder<> builder(&call);
  const auto effectsAt = [&](unsigned index) { return effectsOf(builder, call.getArgOperand(index)); };
  Value* effects = nullptr;
  if (name.starts_with("atomic_compare_exchange_")) {
    effects = effectsAt(3);
    effects = builder.CreateOr(effects, effectsAt(4));
  } else {
    effects = effectsAt(startsWithAny(name, {"atomic_load_", "atomic_flag_"}) ? 1 : 2);
  }
  createMarker(builder, Marker::Order, effects);
  markAfter(call, Marker::Order, builder.getInt32(EveryEffect));
}

void markCopy(CallInst& call, StringRef name) {
  constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
  IRBuilder<> builder(&call);
  Value* hash = builder.getInt64(0);
  for (Value* argument : call.args())
    hash = builder.CreateAdd(builder.CreateMul(hash, builder.getInt64(multiplier)),
                             builder.CreateBitOrPointerCast(argument, builder.getInt64Ty()));
  Use& event = call.getArgOperandUse(call.arg_size() - 1);
  event = createMarker(builder, Marker::Copy, {hash, event}, name, event->getType());
}

void markWait(CallInst& call, StringRef name) {
  IRBuilder<> builder(&call);
  Value* count = call.getArgOperand(0);
  Instruction* anyEvent =
      SplitBlockAndInsertIfThen(builder.CreateICmpSGT(count, builder.getInt32(0)), call.getIterator(), false);
  const auto [body, index] = SplitBlockAndInsertSimpleForLoop(count, anyEvent->getIterator());
  builder.SetInsertPoint(body);
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  Value* event = builder.CreateGEP(builder.getPtrTy(), call.getArgOperand(1), index);
  createMarker(builder, Marker::Wait, builder.CreateLoad(builder.getPtrTy(), event), name);
  // It orders the copies' accesses, and no others.
  markCollective(call, name, builder.getInt32(0));
}

void markCall(CallInst& call, StringRef name) {
  IRBuilder<> builder(&call);
  const bool isBarrier =
      is_contained({"barrier", "work_group_barrier", "sub_group_barrier", "intel_work_group_barrier_wait"}, name);
  const bool isArrival = name == "intel_work_group_barrier_arrive";
  if (name.ends_with("mem_fence") || name == "atomic_work_item_fence" ||
      ((isBarrier || isArrival) && reachesOthers(call, name == "sub_group_barrier")))
    createMarker(builder, Marker::Fence);

  if (startsWithAny(name,
                    {"sub_group_barrier", "sub_group_reduce_", "sub_group_scan_", "__sub_group_",
                     "intel_sub_group_block_read", "intel_sub_group_block_write", "intel_sub_group_media_block_"}) ||
      is_contained({"sub_group_all", "sub_group_any", "sub_group_broadcast"}, name)) {
    createMarker(builder, Marker::SubGroupCall, {}, name);
    if (isBarrier) markAfter(call, Marker::SubGroupBarrier, call.getArgOperand(0));
  } else if (isBarrier) {
    markCollective(call, name, call.getArgOperand(0));
  } else if (startsWithAny(name, {"work_group_", "__work_group_"})) {
    markCollective(call, name, builder.getInt32(0));
  } else if (name.starts_with("async_work_group_") && !call.getType()->isVoidTy()) {
    markCopy(call, name);
  } else if (name == "async_work_group_copy_fence") {
    createMarker(builder, Marker::CopyFence);
  } else if (name == "wait_group_events") {
    markWait(call, name);
  } else if (name.starts_with("atomic_") && name.ends_with("_explicit")) {
    markOrder(call, name);
  }
}

}  // namespace

void markGroupCalls(Function& function) {
  for (Instruction* each : to_vector(make_pointer_range(instructions(function)))) {
    auto* call = dyn_cast<CallInst>(each);
    if (const Function* callee = call ? call->getCalledFunction() : nullptr; callee && callee->isDeclaration())
      markCall(*call, MangledName::split(callee->getName()).name);
  }
}

}  // namespace weft::compiler::checks
