// Before a barrier each work-item publishes its history, and after it compares that with the next one's. If the group
// never gets past the barrier, the runtime compares them.

#include "compiler/checks/group_checks.h"

#include "compiler/ir/control_flow.h"
#include "compiler/ir/primitives.h"

namespace weft::compiler::checks {
using namespace llvm;
using Kind = CheckSite::Kind;

GroupChecks::GroupChecks(Emitter& emitter, Stamps& stamps, uint32_t subGroupSize)
    : emitter_(emitter),
      stamps_(stamps),
      subGroupSize_(subGroupSize),
      history_(createEntryAlloca(emitter.function(), emitter.getInt64Ty())) {
  emitter.atEntry([&] { emitter.CreateStore(emitter.getInt64(0), history_); });
}

Value* GroupChecks::historyOf(Value* item) {
  return emitter_.CreateGEP(emitter_.getInt64Ty(),
                            emitter_.stateField(offsetof(CheckState, histories), emitter_.sharedPointerType()), item);
}

void GroupChecks::arrive(const CallInst& marker) {
  Emitter& e = emitter_;
  const uint32_t site = e.addSite({.kind = Kind::Barrier, .subject = nameOf(marker).str()});
  Value* reached = e.CreateAnd(e.CreateLoad(e.getInt64Ty(), history_), maskLeadingOnes<uint64_t>(64 - historySiteBits));
  Value* history = e.CreateAdd(reached, e.getInt64(uint64_t{1} << historySiteBits | site));
  e.CreateStore(history, history_);
  e.storeShadow(history, historyOf(e.item()));
}

// The next work-item may have gone on to the next barrier already, but no further.
void GroupChecks::leave(const CallInst& marker) {
  Emitter& e = emitter_;
  Value* own = e.CreateLoad(e.getInt64Ty(), history_);
  Value* next = e.CreateAdd(e.item(), e.getInt64(1));
  next = e.CreateSelect(e.CreateICmpEQ(next, e.itemCount()), e.getInt64(0), next);
  Value* other = e.loadShadow(e.getInt64Ty(), historyOf(next));
  const auto countIn = [&](Value* history) {
    return e.CreateTrunc(e.CreateLShr(history, historySiteBits), e.getInt32Ty());
  };
  Value* isAhead = e.CreateICmpEQ(countIn(other), e.CreateAdd(countIn(own), e.getInt32(1)));
  e.reportIf(e.CreateAnd(e.CreateICmpNE(other, own), e.CreateNot(isAhead)), {.kind = Kind::Barrier},
             [&] { return std::array{own, other, next}; });
  stamps_.passBarrier(marker.getArgOperand(0));
}

void GroupChecks::checkSubGroup(const CallInst& marker) {
  Emitter& e = emitter_;
  Value* present = createPrimitiveCall(e, "__weft_sub_group_ballot", e.getInt32Ty(), e.getTrue());
  Value* first = e.CreateAnd(e.item(), ~uint64_t{subGroupSize_ - 1});
  Value* size = e.CreateBinaryIntrinsic(Intrinsic::umin, e.CreateSub(e.itemCount(), first), e.getInt64(subGroupSize_));
  Value* firstAbsent =
      e.CreateZExt(e.CreateBinaryIntrinsic(Intrinsic::cttz, e.CreateNot(present), e.getFalse()), e.getInt64Ty());
  e.reportIf(e.CreateICmpULT(firstAbsent, size), {.kind = Kind::SubGroupCall, .subject = nameOf(marker).str()},
             [&] { return std::array{e.CreateAdd(first, firstAbsent), size, size}; });
}

/// A copy's time is also its event, unless the program has given it one.
void GroupChecks::beginCopy(CallInst& marker) {
  Emitter& e = emitter_;
  Value* given = e.CreatePtrToInt(marker.getArgOperand(1), e.getInt64Ty());
  Value* time =
      e.callDriver("copy", e.getInt64Ty(), e.getInt64(e.addSite({.kind = Kind::Copy, .subject = nameOf(marker).str()})),
                   {marker.getArgOperand(0), given});
  stamps_.setCopyTime(time);
  marker.replaceAllUsesWith(e.CreateIntToPtr(e.CreateSelect(e.CreateIsNull(given), time, given), marker.getType()));
}

void GroupChecks::check(CallInst& marker) {
  Emitter& e = emitter_;
  switch (markerOf(marker)) {
    case Marker::Arrive:
      return arrive(marker);
    case Marker::Leave:
      return leave(marker);
    case Marker::SubGroupCall:
      return checkSubGroup(marker);
    case Marker::SubGroupBarrier:
      return stamps_.passSubGroupBarrier(marker.getArgOperand(0));
    case Marker::CopyFence:
      return stamps_.passCopyFence();
    case Marker::Order:
      return stamps_.setOrder(marker.getArgOperand(0));
    case Marker::Copy:
      return beginCopy(marker);
    case Marker::Wait:
      e.callDriver("wait", e.getVoidTy(), e.getInt64(e.addSite({.kind = Kind::Wait, .subject = nameOf(marker).str()})),
                   e.CreatePtrToInt(marker.getArgOperand(0), e.getInt64Ty()));
      return;
    default:
      return;
  }
}

}  // namespace weft::compiler::checks
