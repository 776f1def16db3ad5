#include "compiler/checks/stamps.h"

#include <llvm/IR/Module.h>

#include "compiler/checks/changed_cells.h"
#include "compiler/checks/shadow_types.h"
#include "compiler/ir/control_flow.h"

namespace weft::compiler::checks {
using namespace llvm;
using enum Provenance::Part;
namespace {

Value* numberOf(Emitter& emitter, RaceMoment moment) { return emitter.getInt32(static_cast<uint32_t>(moment)); }

/// Whoever sees a write's stamp must see its value too. x86 keeps both stores and both loads in order by itself.
void orderStampAndValue(Emitter& emitter, AtomicOrdering side) {
  if (!emitter.function().getParent()->getTargetTriple().isX86()) emitter.CreateFence(side);
}

Value* isStamped(Emitter& emitter, const Stamps::Subject& subject) {
  return both(emitter, subject.isInside, subject.provenance.has(emitter, HasStamps));
}

}  // namespace

class Stamps::Cell {
 public:
  Cell(Emitter& emitter, const Subject& subject, const CheckObject& object, Value* first, Value* index)
      : e_(emitter), subject_(subject), object_(object), index_(index), number_(e_.CreateAdd(first, index)) {
    group_ = e_.stateField(offsetof(CheckState, group));
    ownerMask_ = e_.stateField(offsetof(CheckState, ownerMask));
    Value* item = e_.CreateShl(e_.item(), stampItemShift);
    if (subject.access.instruction->hasMetadata(asynchronousMetadata))
      item = e_.CreateSub(e_.stateField(offsetof(CheckState, tick)), e_.getInt64(uint64_t{1} << stampItemShift));
    Value* site =
        e_.CreateSelect(e_.CreateIsNull(e_.CreateLShr(subject.site, stampSiteBits)), subject.site, e_.getInt64(0));
    own_ = e_.CreateOr(e_.CreateOr(e_.CreateOr(group_, subject.time), site), item);
    since_ = e_.CreateSelect(subject.provenance.has(e_, IsLocal), e_.read(Ambient::LocalSince),
                             e_.read(Ambient::GlobalSince));
  }

  /// Asks the driver if one of the planes, or the second of its pair, has a stamp that is not safe.
  void compare(std::initializer_list<Plane> planes, function_ref<Value*()> moment) {
    Value* written = load(WritePlane);
    Value* unsafe = hidesOtherWriter(written);
    for (const Plane plane : planes)
      if (plane < object_.planes) unsafe = either(e_, unsafe, mayConflict(plane == WritePlane ? written : load(plane)));
    e_.ifRarely(unsafe, [&] { askDriver(written, moment()); });
  }

  /// Compares with the value that goes with a stamp that has been loaded, which may be another thread's.
  Value* differsFromStamped() {
    orderStampAndValue(e_, AtomicOrdering::Acquire);
    return hasCell(e_, changedCells(e_, subject_.access, object_.cellShift), index_);
  }

  /// Lanes that write one cell at once have all found it safe. Then only one finds its own stamp there.
  void recordWrite() {
    Value* own = e_.CreateOr(own_, flagsInPlaceOf(load(WritePlane)));
    Value* written = exchange(WritePlane, own);
    e_.ifRarely(e_.CreateICmpNE(written, own), [&] {
      Value* isOtherValue = differsFromStamped();
      e_.ifThen(e_.CreateOr(isOtherValue, e_.CreateNot(hidesOtherWriter(written))), [&] {
        askDriver(written, e_.CreateSelect(isOtherValue, numberOf(e_, RaceMoment::After),
                                           numberOf(e_, RaceMoment::AfterSameValue)));
      });
    });
  }

  /// Keeps two stamps, so that whoever conflicts with any of those who came conflicts with one of the two. For that,
  /// the second is by the work-item that is furthest from the first: in another group, or else another sub-group.
  void recordShared(Plane plane) {
    Value* old = load(plane);
    Value* isFree = e_.CreateNot(isUnsafe(old));
    Value* first = e_.CreateSelect(isFree, e_.valueIf(isFree, [&] { return exchange(plane, own_); }), old);
    const auto distanceOf = [&](Value* stamp) { return e_.CreateAnd(e_.CreateXor(stamp, first), ownerMask_); };
    Value* distance = distanceOf(own_);
    e_.ifThen(e_.CreateIsNotNull(distance), [&] {
      const auto other = static_cast<Plane>(plane + 1);
      Value* second = load(other);
      Value* known = e_.CreateSelect(isPast(second), e_.getInt64(0), distanceOf(second));
      Value* isFurther = e_.CreateICmpUGT(e_.CreateAnd(distance, e_.CreateNot(known)), known);
      e_.ifThen(isFurther, [&] { e_.storeShadow(own_, addressOf(other)); });
    });
  }

 private:
  Value* addressOf(Plane plane) {
    const Provenance& provenance = subject_.provenance;
    Value* start = e_.CreatePtrAdd(provenance[FirstStamp], e_.CreateMul(provenance[PlaneBytes], e_.getInt64(plane)));
    return e_.CreateGEP(e_.getInt64Ty(), start, number_);
  }
  Value* load(Plane plane) { return e_.loadShadow(e_.getInt64Ty(), addressOf(plane)); }

  /// Stores the stamp, and gives what is there afterwards.
  Value* exchange(Plane plane, Value* stamp) {
    Value* address = addressOf(plane);
    e_.storeShadow(stamp, address);
    return e_.loadShadow(e_.getInt64Ty(), e_.CreatePtrAdd(address, e_.stateField(offsetof(CheckState, zero))));
  }

  Value* hidesOtherWriter(Value* stamp) { return e_.CreateIsNotNull(e_.CreateAnd(stamp, HidesOtherWriter)); }

  /// Whether it has the same owner and time.
  Value* isFromNow(Value* stamp) {
    return e_.CreateICmpULT(e_.CreateXor(stamp, own_), e_.getInt64(uint64_t{1} << stampItemShift));
  }

  Value* flagsInPlaceOf(Value* old) {
    Value* none = e_.getInt64(0);
    Value* isRewrite = isFromNow(old);
    Value* kept = e_.CreateAnd(old, e_.CreateSelect(isRewrite, e_.getInt64(HidesOtherValue | HidesOtherWriter),
                                                    e_.getInt64(HidesOtherWriter)));
    Value* withSameValue = e_.CreateSelect(isUnsafe(old), e_.getInt64(HidesOtherWriter), kept);
    return e_.CreateSelect(hasCell(e_, subject_.changedCells, index_),
                           e_.CreateSelect(isRewrite, e_.getInt64(HidesOtherValue), none), withSameValue);
  }

  Value* isPast(Value* stamp) {
    return e_.CreateOr(e_.CreateIsNull(stamp), e_.CreateICmpULT(e_.CreateXor(stamp, group_), since_));
  }
  Value* isUnsafe(Value* stamp) {
    return e_.CreateAnd(e_.CreateNot(isPast(stamp)),
                        e_.CreateIsNotNull(e_.CreateAnd(e_.CreateXor(stamp, own_), ownerMask_)));
  }

  /// The copies of a group have one owner, but each has its own time.
  Value* mayConflict(Value* stamp) {
    if (!subject_.access.instruction->hasMetadata(asynchronousMetadata)) return isUnsafe(stamp);
    return e_.CreateNot(e_.CreateOr(isPast(stamp), isFromNow(stamp)));
  }

  /// The stamp of the write goes along, since another thread may replace it after the values have been compared.
  void askDriver(Value* written, Value* moment) {
    const Provenance& provenance = subject_.provenance;
    e_.callDriver("race", e_.getVoidTy(), subject_.site,
                  {provenance[Tag], provenance[Offset], number_, own_, since_, written, moment});
  }

  Emitter& e_;
  const Subject& subject_;
  const CheckObject& object_;
  Value* index_;
  Value* number_;
  Value* group_;
  Value* ownerMask_;
  Value* own_;
  Value* since_;
};

Stamps::Stamps(Emitter& emitter, const Objects& objects, bool asksDriver)
    : emitter_(emitter),
      objects_(objects),
      asksDriver_(asksDriver),
      copyTime_(createEntryAlloca(emitter.function(), emitter.getInt64Ty())),
      order_(createEntryAlloca(emitter.function(), emitter.getInt32Ty())) {
  emitter.atEntry([&] { setOrder(emitter.getInt32(EveryEffect)); });
  for (const Ambient time : {Ambient::Now, Ambient::LocalSince, Ambient::GlobalSince})
    emitter.variable(time, [&] { return emitter.stateField(offsetof(CheckState, tick)); });
}

Value* Stamps::timeOf(const Instruction& access) {
  return access.hasMetadata(asynchronousMetadata) ? emitter_.CreateLoad(emitter_.getInt64Ty(), copyTime_)
                                                  : emitter_.read(Ambient::Now);
}

void Stamps::forEachCell(const Subject& subject, function_ref<void(Cell&)> body) {
  const CheckObject* object = objects_.stampedBehind(subject.access.pointer);
  if (!object) return;
  emitter_.ifThen(isStamped(emitter_, subject), [&] {
    Value* first = emitter_.CreateAShr(subject.provenance[Offset], object->cellShift);
    emitter_.repeat(subject.access.bytes() >> object->cellShift, [&](Value* index) {
      Cell cell(emitter_, subject, *object, first, index);
      body(cell);
    });
  });
}

void Stamps::checkBefore(Subject& subject) {
  const Access& access = subject.access;
  const CheckObject* object = objects_.stampedBehind(access.pointer);
  if (!access.writes() || objects_.countsAsAtomic(access) || !object) return;
  subject.changedCells =
      emitter_.valueIf(isStamped(emitter_, subject), [&] { return changedCells(emitter_, access, object->cellShift); });
  forEachCell(subject, [&](Cell& cell) {
    cell.compare({WritePlane, ReadPlane, OtherReadPlane, AtomicPlane, OtherAtomicPlane}, [&] {
      return emitter_.CreateSelect(cell.differsFromStamped(), numberOf(emitter_, RaceMoment::Before),
                                   numberOf(emitter_, RaceMoment::BeforeSameValue));
    });
  });
}

void Stamps::checkAfter(const Subject& subject) {
  const Access& access = subject.access;
  const auto before = [&] { return numberOf(emitter_, RaceMoment::Before); };
  forEachCell(subject, [&](Cell& cell) {
    if (objects_.countsAsAtomic(access)) {
      access.writes() ? cell.compare({WritePlane, ReadPlane, OtherReadPlane}, before)
                      : cell.compare({WritePlane}, before);
      cell.recordShared(AtomicPlane);
    } else if (access.writes()) {
      orderStampAndValue(emitter_, AtomicOrdering::Release);
      cell.recordWrite();
    } else {
      cell.compare({WritePlane, AtomicPlane, OtherAtomicPlane}, before);
      cell.recordShared(ReadPlane);
    }
  });
}

// Once time has stopped, every stamp of the group counts as older than the last barrier.
Value* Stamps::advance(Value* next) {
  emitter_.CreateStore(
      emitter_.CreateBinaryIntrinsic(Intrinsic::umin, next, emitter_.stateField(offsetof(CheckState, lastTime))),
      emitter_.variable(Ambient::Now));
  return next;
}

void Stamps::passBarrier(Value* flags) {
  Emitter& e = emitter_;
  Value* next = advance(asksDriver_ ? tellDriver(SyncEvent::Barrier, flags)
                                    : e.CreateAdd(e.read(Ambient::Now), e.stateField(offsetof(CheckState, tick))));
  for (const auto& [flag, since] :
       {std::pair(LocalFence, Ambient::LocalSince), std::pair(GlobalFence, Ambient::GlobalSince)})
    e.CreateStore(e.CreateSelect(e.CreateIsNull(e.CreateAnd(flags, flag)), e.read(since), next), e.variable(since));
}

void Stamps::passSubGroupBarrier(Value* flags) { advance(tellDriver(SyncEvent::SubGroupBarrier, flags)); }

void Stamps::synchronize(SyncEvent event, const Subject& subject, bool isFenced) {
  if (!asksDriver_) return;
  Emitter& e = emitter_;
  Value* order = isFenced ? static_cast<Value*>(e.getInt32(EveryEffect)) : e.CreateLoad(e.getInt32Ty(), order_);
  const auto allows = [&](OrderEffect effect) { return e.CreateIsNotNull(e.CreateAnd(order, effect)); };
  e.ifThen(allows(event == SyncEvent::Release ? MayRelease : MayAcquire), [&] {
    Value* isLocal = subject.provenance.has(e, IsLocal);
    Value* isGlobal = subject.provenance.has(e, HoldsResults);
    Value* ordersBoth = allows(OrdersBothMemories);
    Value* flags = e.getInt32(0);
    const auto addIf = [&](Value* condition, uint32_t flag) {
      flags = e.CreateOr(flags, e.CreateSelect(condition, e.getInt32(flag), e.getInt32(0)));
    };
    // An atomic whose object is not known may be in either memory.
    addIf(e.CreateOr(ordersBoth, e.CreateNot(isGlobal)), LocalFence);
    addIf(e.CreateOr(ordersBoth, e.CreateNot(isLocal)), GlobalFence);
    addIf(isLocal, OnLocalAtomic);
    if (event == SyncEvent::Acquire && subject.access.writes()) addIf(allows(MayRelease), FollowsRelease);
    Value* next = tellDriver(event, flags, e.CreatePtrToInt(subject.access.pointer, e.getInt64Ty()));
    if (event == SyncEvent::Release) advance(next);
  });
}

Value* Stamps::tellDriver(SyncEvent event, Value* flags, Value* address) {
  Emitter& e = emitter_;
  return e.callDriver("synchronize", e.getInt64Ty(), e.getInt64(0),
                      {e.getInt32(static_cast<uint32_t>(event)), flags, address ? address : e.getInt64(0)});
}

}  // namespace weft::compiler::checks
