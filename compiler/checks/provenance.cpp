#include "compiler/checks/provenance.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/Operator.h>

#include "compiler/checks/shadow_types.h"
#include "compiler/ir/address_spaces.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/control_flow.h"

namespace weft::compiler::checks {
using namespace llvm;
using enum Provenance::Part;
using Kind = CheckObject::Kind;
namespace {

bool isComputedFromOperands(const Value& pointer) {
  return isa<GetElementPtrInst, AddrSpaceCastInst, BitCastInst, FreezeInst, PHINode, SelectInst>(pointer);
}

/// Of an object whose flags do not depend on the launch.
uint32_t tagOf(unsigned index, const CheckObject& object) {
  return index << objectIndexShift | (object.tracksDefinedness ? HasDefinedness : 0) | (object.planes ? HasStamps : 0) |
         (object.isLocal() ? IsLocal : 0) | (object.kind == Kind::Global ? HoldsResults : 0) |
         (object.kind == Kind::Constant ? ForbidsWrites : 0);
}

}  // namespace

std::array<Type*, PartCount> Provenance::typesFor(Type* pointer) {
  LLVMContext& context = pointer->getContext();
  Type* number = Type::getInt64Ty(context);
  Type* shared = PointerType::get(context, GlobalSpace);
  const bool mayBePrivate = is_contained<unsigned>({PrivateSpace, GenericSpace}, pointer->getPointerAddressSpace());
  return {number, number, Type::getInt32Ty(context), mayBePrivate ? pointer : shared, shared, number, shared};
}

// Images and events are pointers too, and the driver must not be asked about those.
Provenances::Provenances(Emitter& emitter, const Objects& objects, ArrayRef<Instruction*> code)
    : emitter_(emitter), objects_(objects) {
  SmallVector<const Value*> open;
  for (Instruction* each : code) {
    if (const std::optional<Access> access = Access::of(*each)) {
      open.push_back(access->pointer);
      if (access->storesPointer()) open.push_back(access->stored);
    }
    if (subroutineCalledBy(*each) || markerOf(*each) != Marker::None) append_range(open, each->operands());
  }
  while (!open.empty())
    if (const Value* pointer = open.pop_back_val();
        !objects.behind(pointer).empty() && needed_.insert(pointer).second && isComputedFromOperands(*pointer))
      append_range(open, cast<User>(pointer)->operands());
}

Provenance Provenances::inRecord(Value* record) {
  PointerType* pointer = emitter_.sharedPointerType();
  return {{emitter_.field(record, offsetof(ObjectRecord, start)), emitter_.field(record, offsetof(ObjectRecord, size)),
           emitter_.field(record, offsetof(ObjectRecord, tag), emitter_.getInt32Ty()),
           emitter_.field(record, offsetof(ObjectRecord, definedness), pointer),
           emitter_.field(record, offsetof(ObjectRecord, stamps), pointer),
           emitter_.field(record, offsetof(ObjectRecord, planeBytes)), record}};
}

Provenance Provenances::ofObject(unsigned index) {
  if (const auto known = ofObjects_.find(index); known != ofObjects_.end()) return known->second;
  const CheckObject& object = objects_[index];
  Value* null = ConstantPointerNull::get(emitter_.sharedPointerType());
  Value* zero = emitter_.getInt64(0);
  Provenance provenance{{zero, zero, nullptr, null, null, zero, null}};
  if (object.isBuffer() || object.isLocal() || object.kind == Kind::Global)
    provenance = emitter_.atEntry([&] {
      Value* records = emitter_.stateField(offsetof(CheckState, objects), emitter_.sharedPointerType());
      return inRecord(emitter_.CreatePtrAdd(records, emitter_.getInt64(index * sizeof(ObjectRecord))));
    });
  if (!object.isBuffer()) {
    const uint64_t size = index == UncheckedObject ? unboundedSize : object.bytes;
    provenance.parts[Offset] = emitter_.getInt64(index == UncheckedObject ? size / 2 : 0);
    provenance.parts[Tag] = emitter_.getInt32(tagOf(index, object));
    if (object.kind != Kind::LocalArgument) provenance.parts[Size] = emitter_.getInt64(size);
  }
  return ofObjects_[index] = provenance;
}

Provenance Provenances::ofRoot(Value& root, unsigned index) {
  Provenance provenance = ofObject(index);
  if (auto* variable = dyn_cast<AllocaInst>(&root); variable && objects_[index].tracksDefinedness) {
    AllocaInst* shadow = createEntryAlloca(emitter_.function(), shadowTypeOf(variable->getAllocatedType()));
    shadow->setOperand(0, variable->getArraySize());
    shadow->setAlignment(variable->getAlign());
    provenance.parts[Definedness] = shadow;
  }
  return provenance;
}

Provenance Provenances::ofParameter(Argument& parameter) {
  Provenance provenance;
  const unsigned first = emitter_.signature()->provenanceOf(parameter.getArgNo());
  for (auto [index, part] : enumerate(provenance.parts)) part = emitter_.function().getArg(first + index);
  settle(parameter, provenance);
  return provenance;
}

Provenance Provenances::of(Value* pointer) {
  if (const auto known = known_.find(pointer); known != known_.end()) return known->second;
  const ArrayRef<unsigned> objects = objects_.behind(pointer);
  if (objects.empty()) return ofObject(UncheckedObject);
  if (const std::optional<unsigned> index = objects_.startingAt(pointer))
    return known_[pointer] = ofRoot(*pointer, *index);
  if (auto* parameter = dyn_cast<Argument>(pointer)) return known_[pointer] = ofParameter(*parameter);
  return ofObject(NullObject);
}

Provenance Provenances::passed(Value* pointer) {
  Provenance provenance = of(pointer);
  Type* type = Provenance::typesFor(pointer->getType())[Definedness];
  Value*& shadow = provenance.parts[Definedness];
  shadow = isZero(shadow) ? Constant::getNullValue(type) : emitter_.CreatePointerBitCastOrAddrSpaceCast(shadow, type);
  return provenance;
}

void Provenances::settle(const Value& pointer, Provenance& provenance) {
  const ArrayRef<unsigned> objects = objects_.behind(&pointer);
  if (objects.size() != 1 || objects.front() == FoundObject) return;
  const Provenance fixed = ofObject(objects.front());
  for (const Provenance::Part part : {Size, Tag, FirstStamp, PlaneBytes, Record}) provenance.parts[part] = fixed[part];
  if (objects_[objects.front()].kind != Kind::Private) provenance.parts[Definedness] = fixed[Definedness];
}

Provenance Provenances::found(Instruction& pointer) {
  if (is_contained<unsigned>({PrivateSpace, LocalSpace}, pointer.getType()->getPointerAddressSpace()))
    return ofObject(UncheckedObject);
  Value* address = emitter_.CreatePtrToInt(&pointer, emitter_.getInt64Ty());
  Value* record = emitter_.callDriver("find", emitter_.sharedPointerType(), emitter_.getInt64(0), address);
  Provenance provenance = inRecord(record);
  provenance.parts[Offset] = emitter_.CreateSub(address, emitter_.field(record, offsetof(ObjectRecord, address)));
  return provenance;
}

Provenance Provenances::merged(Instruction& pointer) {
  Provenance provenance;
  if (auto* phi = dyn_cast<PHINode>(&pointer)) {
    for (auto [part, type] : zip_equal(provenance.parts, Provenance::typesFor(phi->getType())))
      part = emitter_.CreatePHI(type, phi->getNumIncomingValues());
    phis_.emplace_back(phi, provenance);
  } else {
    const Provenance first = passed(pointer.getOperand(1)), second = passed(pointer.getOperand(2));
    for (auto [part, one, other] : zip_equal(provenance.parts, first.parts, second.parts))
      part = emitter_.CreateSelect(pointer.getOperand(0), one, other);
  }
  settle(pointer, provenance);
  return provenance;
}

void Provenances::define(Instruction& pointer) {
  if (!needed_.contains(&pointer) || objects_.startingAt(&pointer) || markerOf(pointer) != Marker::None) return;
  Provenance provenance = isa<PHINode, SelectInst>(pointer) ? merged(pointer)
                          : isComputedFromOperands(pointer) ? of(pointer.getOperand(0))
                                                            : found(pointer);
  if (isa<GetElementPtrInst>(pointer))
    provenance.parts[Offset] = emitter_.CreateAdd(
        provenance[Offset], emitGEPOffset(&emitter_, pointer.getDataLayout(), &pointer, /*NoAssumptions=*/true));
  known_[&pointer] = provenance;
}

void Provenances::completePhis() {
  for (const auto& [phi, provenance] : phis_)
    for (auto [pointer, block] : zip_equal(phi->incoming_values(), phi->blocks())) {
      emitter_.SetInsertPoint(block->getTerminator());
      const int repeated = cast<PHINode>(provenance[Offset])->getBasicBlockIndex(block);
      for (auto [part, value] : zip_equal(provenance.parts, passed(pointer).parts))
        cast<PHINode>(part)->addIncoming(repeated < 0 ? value : cast<PHINode>(part)->getIncomingValue(repeated), block);
    }
}

// For `base[i]`, the bounds become a range of `i`. That is found outside loops, and compared in the width of the index.
Value* Provenances::isIndexInside(Value* pointer, uint64_t bytes) {
  const DataLayout& layout = emitter_.function().getDataLayout();
  APInt constant(64, 0);
  auto* address = dyn_cast<GetElementPtrInst>(pointer->stripAndAccumulateConstantOffsets(layout, constant, true));
  SmallMapVector<Value*, APInt, 4> terms;
  if (!address || !address->collectOffset(layout, 64, terms, constant) || terms.size() != 1 ||
      !terms.front().second.isPowerOf2())
    return nullptr;
  Value* index = terms.front().first;
  const bool isSigned = !isa<ZExtInst>(index);
  if (isa<SExtInst, ZExtInst>(index)) index = cast<User>(index)->getOperand(0);
  if (!index->getType()->isIntegerTy(32)) return nullptr;

  Emitter& e = emitter_;
  const Provenance base = of(address->getPointerOperand());
  const unsigned shift = terms.front().second.logBase2();
  Value* start = e.CreateAdd(base[Offset], e.getInt(constant));
  const auto clamped = [&](Value* value, int64_t least, int64_t most) {
    return e.CreateBinaryIntrinsic(Intrinsic::smin, e.CreateBinaryIntrinsic(Intrinsic::smax, value, e.getInt64(least)),
                                   e.getInt64(most));
  };
  const int64_t least = isSigned ? INT32_MIN : 0, end = least + (int64_t{1} << 32);
  Value* first = clamped(e.CreateNeg(e.CreateAShr(start, shift)), least, end);
  Value* last = e.CreateAShr(e.CreateSub(e.CreateSub(base[Size], e.getInt64(bytes)), start), shift);
  Value* count = clamped(e.CreateSub(clamped(e.CreateAdd(last, e.getInt64(1)), least, end), first), 0, UINT32_MAX);
  // A count of 2^32 does not fit, and only memory without bounds has it.
  return either(
      e,
      e.CreateICmpULT(e.CreateSub(index, e.CreateTrunc(first, e.getInt32Ty())), e.CreateTrunc(count, e.getInt32Ty())),
      e.CreateICmpEQ(count, e.getInt64(UINT32_MAX)));
}

Value* Provenances::isInside(Value* pointer, uint64_t bytes) {
  if (Value* inside = isIndexInside(pointer, bytes)) return inside;
  const Provenance provenance = of(pointer);
  Value* last = emitter_.CreateSub(provenance[Size], emitter_.getInt64(bytes - 1));
  Value* limit = emitter_.CreateSelect(emitter_.CreateICmpSGT(last, emitter_.getInt64(0)), last, emitter_.getInt64(0));
  return emitter_.CreateICmpULT(provenance[Offset], limit);
}

}  // namespace weft::compiler::checks
