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
        !objects.behind(pointer).empty() && needed_.insert(pointer).second && derivesPointer(*pointer))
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
                          : derivesPointer(pointer)         ? of(pointer.getOperand(0))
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

// For `base[i]`, the bound becomes a limit on `i` that is known on entry. That is compared in the width of the index,
// and the planner can prove it for whole rows and loops. A negative index, which may be right, is left to the driver.
Value* Provenances::isIndexInside(Value* pointer, uint64_t bytes) {
  const DataLayout& layout = emitter_.function().getDataLayout();
  APInt constant(64, 0);
  SmallMapVector<Value*, APInt, 4> terms;
  for (; isa<GetElementPtrInst, AddrSpaceCastInst>(pointer); pointer = cast<User>(pointer)->getOperand(0))
    if (auto* address = dyn_cast<GetElementPtrInst>(pointer);
        address && !address->collectOffset(layout, 64, terms, constant))
      return nullptr;
  const std::optional<unsigned> object = objects_.startingAt(pointer);
  if (!object || terms.empty() || terms.size() > 2) return nullptr;

  const auto narrowed = [](Value* index) {
    return isa<SExtInst, ZExtInst>(index) ? cast<User>(index)->getOperand(0) : index;
  };
  const int64_t stride = terms.front().second.getSExtValue();
  Value* index = narrowed(terms.front().first);
  if (stride <= 0 || index->getType()->getIntegerBitWidth() < 32) return nullptr;
  if (terms.size() == 2) {
    // A sum of unsigned indices could wrap around into the object, as in `(p + 1u)[0u - 1]`.
    const auto fits = [&](const auto& term) {
      return isa<SExtInst>(term.first) && narrowed(term.first)->getType()->isIntegerTy(32) && term.second == stride;
    };
    if (!all_of(terms, fits)) return nullptr;
    index = emitter_.CreateAdd(index, narrowed(terms.back().first));
  }
  if (!isIntN(31, constant.getSExtValue())) return nullptr;
  const int64_t below = std::min<int64_t>(divideFloorSigned(constant.getSExtValue(), stride), 0);
  if (below != 0) index = emitter_.CreateAdd(index, ConstantInt::getSigned(index->getType(), below));

  Emitter& e = emitter_;
  const Provenance base = ofObject(*object);
  return e.CreateICmpULT(index, e.atEntry([&] {
    const int64_t taken = constant.getSExtValue() - below * stride + static_cast<int64_t>(bytes) - stride;
    Value* room = e.CreateSub(e.CreateSub(base[Size], base[Offset]), e.getInt64(taken));
    Value* count = e.CreateUDiv(e.CreateBinaryIntrinsic(Intrinsic::smax, room, e.getInt64(0)), e.getInt64(stride));
    Value* most = e.getInt64(maxIntN(index->getType()->getIntegerBitWidth()));
    return e.CreateTrunc(e.CreateBinaryIntrinsic(Intrinsic::umin, count, most), index->getType());
  }));
}

Value* Provenances::isSurelyInside(Value* pointer, uint64_t bytes) {
  if (Value* inside = isIndexInside(pointer, bytes)) return inside;
  const Provenance provenance = of(pointer);
  Value* last = emitter_.CreateSub(provenance[Size], emitter_.getInt64(bytes - 1));
  Value* limit = emitter_.CreateSelect(emitter_.CreateICmpSGT(last, emitter_.getInt64(0)), last, emitter_.getInt64(0));
  return emitter_.CreateICmpULT(provenance[Offset], limit);
}

}  // namespace weft::compiler::checks
